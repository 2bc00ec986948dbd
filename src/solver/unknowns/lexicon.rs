//! The words that tell which unknown is which. English ones are whole words; Chinese ones are matched as substrings.

use crate::text::Word;

/// They end a name.
pub const VERBS: &str = "cost costs sell sells sold buy buys bought pay pays paid earn earns earned contain contains containing weigh \
    weighs weighed hold holds travel travels traveled travelled traveling take takes took make makes made get gets got charge charges \
    charged priced price worth spend spends spent invested invests invest need needs needed use uses used sitting seat carry carries \
    went go goes run runs ran walk walked drove drives scored scores worked works ordered orders purchased received receives mixed old \
    equal equals times more less fewer now together altogether total exactly just own owns collected saved read ate picked attended \
    came amount type types kind kinds \
    买 卖 售 用 需 要 花 坐 乘 装 运 住 得 做 价 单 重 可 能 以 数 量 只 张 支 条 辆 名 位 元 倍 岁 今 现 原 来 购 进 租 养 两 别 分 龄";
pub const JOINERS: &str = "and while but or whereas 和 与 及 、 而";
pub const MORE: &str = "more older longer taller higher heavier faster greater larger bigger farther further wider exceeds 多 大 长 高 重 快 贵";
pub const LESS: &str =
    "less fewer younger shorter lower lighter slower smaller cheaper narrower 少 小 短 低 矮 轻 慢 便";
pub const LARGEST: &str = "larger largest greater greatest bigger biggest older oldest elder faster fastest longer longest taller heavier \
    length still 较大 最大 大数 较长 静水 无风";
pub const SMALLEST: &str = "smaller smallest lesser least younger youngest slower slowest shorter shortest lighter width breadth current \
    wind stream 较小 最小 较短 宽 水流 水速 风速";
pub const EVERY: &str = "each both respectively ages speeds rates prices lengths 各 分别";
/// These never go with a single answer. "Each" does where a name follows it: "how much is each pen".
pub const ALL: &str = "both respectively 分别";
/// Things that have no names of their own.
pub const NAMELESS: &str = "numbers integers dimensions angles 两个数 两数 三个数";
/// A question with one of these asks for something made from the unknowns.
pub const DERIVED: &str = "difference product area volume perimeter sum ratio fraction digit average mean altogether total combined ago \
    more fewer percent percentage 相差 差是 积 周长 比 位数 一共 总共 几分之 百分之 年后 年前";
/// Where the question stops and conditions begin.
pub const CONDITIONS: &str = "if given so such whose assuming";
pub const ASKING: &str = "how what find determine calculate compute work which 求 问";

/// What a thing is worth or has, where a problem takes it for granted: (words, values).
pub const KNOWN_RATES: [(&str, &[f64]); 9] = [
    ("pennies penny", &[0.01, 1.0]),
    ("nickels nickel", &[0.05, 5.0]),
    ("dimes dime", &[0.1, 10.0]),
    ("quarters", &[0.25, 25.0]),
    (
        "chickens hens ducks geese birds turkeys ostriches people bicycles bikes motorcycles 鸡 鸭 鹅 鹤 自行车 摩托车",
        &[2.0],
    ),
    ("tricycles 三轮车", &[3.0]),
    ("rabbits cows pigs goats sheep horses dogs cats cars 兔 龟 狗 羊 猪 汽车 轿车", &[4.0]),
    ("beetles ants 蜻蜓", &[6.0]),
    ("spiders 蜘蛛", &[8.0]),
];

pub fn is(list: &str, word: &Word) -> bool {
    // Most words are in no list, and a substring search says so soonest.
    list.contains(word.text) && list.split_whitespace().any(|listed| listed == word.text)
}

/// Where the first listed word or phrase stands among `words`.
pub fn locate(list: &str, words: &[Word]) -> Option<std::ops::Range<usize>> {
    let place = |listed: &str| {
        let length = if listed.is_ascii() { 1 } else { listed.chars().count() };
        let start =
            words.windows(length).position(|run| run.iter().flat_map(|word| word.text.chars()).eq(listed.chars()))?;
        Some(start..start + length)
    };
    list.split_whitespace().filter_map(place).min_by_key(|found| found.start)
}

pub fn has(list: &str, words: &[Word]) -> bool {
    locate(list, words).is_some()
}
