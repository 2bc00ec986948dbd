//! What a pupil is told. No feedback gives the answer away.

use super::{Finding, Mistake, Verdict};
use crate::language::Language;

impl Mistake {
    fn advice(self) -> (&'static str, &'static str) {
        match self {
            Self::ArithmeticSlip => ("计算有误，再算一遍。", "There is a slip in the arithmetic. Work it out again."),
            Self::SwappedOperands => ("两个数的顺序可能写反了。", "Two numbers may be the wrong way round."),
            Self::WrongOperation => (
                "可能用错了运算，想一想该加、减、乘还是除。",
                "This may be the wrong operation. Should you add, subtract, multiply or divide?",
            ),
            Self::MissedLastStep => {
                ("可能还差最后一步，再读一读问题。", "There may be one more step. Read the question again.")
            }
            Self::MissedUnitConversion => ("看看单位，可能需要换算。", "Look at the units: one may need converting."),
            Self::UnneededNumber => ("可能用到了一个不需要的数。", "One of these numbers may not be needed."),
        }
    }
}

impl Finding {
    pub(super) fn verdict(self) -> Verdict {
        match self {
            Self::Correct => Verdict::Correct,
            Self::Wrong | Self::Mistaken(..) | Self::MissingAnswers => Verdict::Incorrect,
            Self::WrongUnit => Verdict::WrongUnit,
            Self::Unreadable => Verdict::Unreadable,
            Self::NoKey | Self::UnclearLabels => Verdict::CannotJudge,
            Self::NeedsPercent
            | Self::NeedsFraction
            | Self::NeedsDecimal
            | Self::NeedsLowestTerms
            | Self::NeedsRounding
            | Self::NeedsRemainder
            | Self::NeedsWorkingOut
            | Self::NeedsOrder => Verdict::WrongForm,
        }
    }

    pub(super) fn feedback(self, language: Language) -> String {
        let (zh, en) = match self {
            Self::Correct => ("答对了！", "That is right!"),
            Self::Wrong => {
                ("还不对，再读一遍题试试。", "That is not right yet. Read the problem again and have another go.")
            }
            Self::Mistaken(mistake, None) => mistake.advice(),
            Self::Mistaken(mistake, Some(line)) => {
                let ((zh, en), line) = (mistake.advice(), line + 1);
                return language.pick(format!("请看第{line}行：{zh}"), format!("Look at line {line}. {en}"));
            }
            Self::MissingAnswers => {
                ("题目问了不止一个数，请都写出来。", "The question asks for more than one number. Give them all.")
            }
            Self::WrongUnit => {
                ("单位不对，想一想题目问的是什么量。", "The unit does not fit. What kind of amount is asked for?")
            }
            Self::NeedsPercent => ("数值对了，请写成百分数。", "The value is right. Now write it as a percentage."),
            Self::NeedsFraction => ("数值对了，请写成分数。", "The value is right. Now write it as a fraction."),
            Self::NeedsDecimal => ("数值对了，请写成小数。", "The value is right. Now write it as a decimal."),
            Self::NeedsLowestTerms => {
                ("数值对了，请约成最简分数。", "The value is right. Now put it in its lowest terms.")
            }
            Self::NeedsRounding => {
                ("算对了，请按题意取近似数。", "The calculation is right. Now round it as the problem needs.")
            }
            Self::NeedsRemainder => ("数值对了，请写出商和余数。", "The value is right. Now give it with a remainder."),
            Self::NeedsWorkingOut => ("算式对了，请算出结果。", "That calculation is right. Now work it out."),
            Self::NeedsOrder => {
                ("这些数都对，请按提问的顺序写。", "Those are the right numbers. Give them in the order asked.")
            }
            Self::Unreadable => (
                "没能读出你的答案，请写一个清楚的数。",
                "That could not be read. Write your answer as one clear number.",
            ),
            Self::UnclearLabels => (
                "这些数都对，但分不清哪个是哪个，请按提问的顺序写。",
                "Those are the right numbers, but it is not clear which is which. Give them in the order asked.",
            ),
            Self::NoKey => (
                "这道题我没有把握，不能判断对错，请问问老师。",
                "I am not sure about this problem, so I cannot mark it. Please ask your teacher.",
            ),
        };
        language.pick(zh, en).to_owned()
    }
}
