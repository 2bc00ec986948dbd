// Every word that the page itself says. Steps, feedback and hints come from the server.

/** @typedef {"en" | "zh"} Language */

const en = {
  tagline: "Maths word problems, with the formula behind every step",
  problem: "Word problem",
  placeholder: "Type a problem in English or Chinese",
  solve: "Solve",
  shortcut: "or Ctrl + Enter",
  examples: "Examples",
  welcome: "Type a problem or pick an example. The answer stays hidden until you ask for it.",
  solving: "Working it out…",
  used: "used",
  unused: "not needed",
  confidence: "confidence {percent}%",
  practice: "Try it yourself",
  yourAnswer: "Your answer",
  check: "Check",
  addWorking: "Add your working",
  working: "Your working, one calculation on each line",
  nothingToCheck: "Type an answer or some working first.",
  wrongLine: "Look again at line {number}: {line}",
  hints: "Hints",
  hint1: "Numbers",
  hint2: "Formulas",
  hint3: "First step",
  hint4: "Whole solution",
  steps: "Step by step",
  guessedSteps: "Best guess, step by step",
  nextStep: "Show step {number} of {count}",
  showAnswer: "Show the answer and tree",
  answer: "Answer",
  guess: "Best guess, which may be wrong",
  tree: "Expression tree of {infix}",
  curl: "From a terminal",
  copy: "Copy",
  copied: "Copied",
  error: "That did not work",
  unreachable: "The server could not be reached.",
  badReply: "The server's reply could not be read (HTTP {status}).",
  statuses: { solved: "Solved", uncertain: "Not sure: this is only a guess", declined: "Not solved" },
  reasons: {
    low_confidence: "The working below may be wrong. Ask a teacher before you trust it.",
    not_math: "This does not look like a maths problem.",
    no_question: "The text does not ask a question.",
    missing_information: "Something that is needed to solve it is missing.",
    needs_figure: "It needs a picture or a table, and only text can be read.",
    unsupported_language: "Only Chinese and English can be read.",
    unsupported_task: "Only problems whose answer is a number can be solved.",
    no_solution: "No answer was found that fits the problem.",
    many_solutions: "More than one answer fits the problem.",
  },
  doubts: {
    ambiguous_number: "One of the numbers can be read in more than one way.",
    unread_number: "Something that looks like a number could not be read.",
    time_or_date: "It depends on clock times or dates, which are easy to misread.",
    several_questions: "It asks several questions. Try one at a time.",
    unclear_question: "It is not clear which of the values found is the one asked for.",
  },
  verdicts: {
    correct: "Correct",
    incorrect: "Not quite",
    wrong_form: "Right value, wrong form",
    wrong_unit: "Check the unit",
    unreadable: "That could not be read",
    cannot_judge: "This cannot be checked",
  },
};

/** @type {typeof en} */
const zh = {
  tagline: "解应用题，每一步都有公式",
  problem: "应用题",
  placeholder: "输入一道中文或英文应用题",
  solve: "解题",
  shortcut: "或按 Ctrl + Enter",
  examples: "例题",
  welcome: "输入一道题，或选一道例题。答案会先藏起来，想看时再点开。",
  solving: "正在解题…",
  used: "用到的数",
  unused: "用不到的数",
  confidence: "把握 {percent}%",
  practice: "自己试一试",
  yourAnswer: "你的答案",
  check: "检查",
  addWorking: "写出计算过程",
  working: "计算过程，每行一个算式",
  nothingToCheck: "请先写出答案或计算过程。",
  wrongLine: "再看看第 {number} 行：{line}",
  hints: "提示",
  hint1: "条件",
  hint2: "公式",
  hint3: "第一步",
  hint4: "完整解答",
  steps: "分步解答",
  guessedSteps: "猜测的分步解答",
  nextStep: "看第 {number} 步（共 {count} 步）",
  showAnswer: "看答案和算式树",
  answer: "答案",
  guess: "猜测的答案，可能有错",
  tree: "{infix} 的算式树",
  curl: "在终端里调用",
  copy: "复制",
  copied: "已复制",
  error: "出错了",
  unreachable: "连接不上服务器。",
  badReply: "无法读取服务器的回复（HTTP {status}）。",
  statuses: { solved: "已解出", uncertain: "没有把握：这只是猜测", declined: "无法解答" },
  reasons: {
    low_confidence: "下面的解答可能有错，请先让老师看一看。",
    not_math: "这不像一道数学题。",
    no_question: "题目没有提出问题。",
    missing_information: "题目缺少解题需要的条件。",
    needs_figure: "解题需要图或表，而这里只能读文字。",
    unsupported_language: "只能读中文和英文。",
    unsupported_task: "只能解答案是数的题目。",
    no_solution: "没有找到符合题意的答案。",
    many_solutions: "符合题意的答案不止一个。",
  },
  doubts: {
    ambiguous_number: "有一个数可以有不同的读法。",
    unread_number: "有的内容像是一个数，但没能读出来。",
    time_or_date: "题目涉及时刻或日期，容易读错。",
    several_questions: "题目里有好几个问题，请一次问一个。",
    unclear_question: "不能确定题目问的是求出的哪一个数。",
  },
  verdicts: {
    correct: "答对了",
    incorrect: "还不对",
    wrong_form: "数值对了，形式不对",
    wrong_unit: "再看看单位",
    unreadable: "没能读懂你写的内容",
    cannot_judge: "无法判断",
  },
};

export const WORDS = { en, zh };

/**
 * Model-written problems. `language` is the problem's own; its title is in that language too.
 * @type {{language: Language, title: string, problem: string}[]}
 */
export const EXAMPLES = [
  { language: "en", title: "A van trip", problem: "A van drives 55 km an hour for 4 hours. How far does it go?" },
  {
    language: "en",
    title: "Getting change",
    problem: "Mia buys 3 notebooks at $4 each. She pays with $20. How much change does she get?",
  },
  {
    language: "en",
    title: "A spare number",
    problem: "Leo is 9 years old. He has 24 stickers and gives 7 to his sister. How many stickers does he have left?",
  },
  { language: "en", title: "Not a maths problem", problem: "What is your favourite colour?" },
  { language: "zh", title: "分苹果", problem: "学校买来6箱苹果，每箱20个，平均分给8个班，每班分到多少个？" },
  { language: "zh", title: "看书", problem: "一本书有120页，小雨已经看了40%，还剩多少页没看？" },
  { language: "zh", title: "菜地的周长", problem: "一块长方形菜地长12米，宽8米，它的周长是多少米？" },
];

/**
 * Puts values in a sentence's {slots}.
 * @param {string} sentence
 * @param {Record<string, string | number>} values
 * @returns {string}
 */
export function fill(sentence, values) {
  return sentence.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}
