// Model-written problems to try, for each language of the page.

/** @type {Record<"en" | "zh", {title: string, problem: string}[]>} */
export const EXAMPLES = {
  en: [
    { title: "Getting change", problem: "Mia buys 3 notebooks at $4 each. She pays with $20. How much change does she get?" },
    { title: "A van trip", problem: "A van drives 60 km an hour for 90 minutes. How far does it go?" },
    {
      title: "A spare number",
      problem: "Leo is 9 years old. He has 24 stickers and gives 7 to his sister. How many stickers does he have left?",
    },
    { title: "Enough vans", problem: "50 pupils ride in vans. Each van holds 8 pupils. How many vans are needed?" },
    { title: "Fractions", problem: "3/4 + 1/6" },
    { title: "An equation", problem: "Solve 3x + 5 = 20." },
    { title: "Not a maths problem", problem: "What is your favourite colour?" },
  ],
  zh: [
    { title: "分苹果", problem: "学校买来6箱苹果，每箱20个，平均分给8个班，每班分到多少个？" },
    { title: "看书", problem: "一本书有120页，小雨已经看了40%，还剩多少页没看？" },
    { title: "两个问题", problem: "一块长方形菜地长12米，宽8米。它的周长是多少米？面积是多少平方米？" },
    { title: "鸡兔同笼", problem: "笼子里有鸡和兔共20只，一共有56条腿。鸡和兔各有多少只？" },
    { title: "分数", problem: "计算：3/4 + 1/6" },
    { title: "解方程", problem: "解方程：3x + 5 = 20" },
  ],
};
