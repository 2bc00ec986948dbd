use super::name;
use crate::math::{Expression, Operator};
use crate::text::Problem;

/// Each operand is one quantity, or the first divided by the second. An empty name stands for none.
fn check(cases: &[(&str, Operator, &[&[usize]], &str)]) {
    for (text, operator, operands, expected) in cases {
        let operand = |own: &&[usize]| {
            own.iter()
                .map(|index| Expression::Quantity(*index))
                .reduce(|a, b| Expression::binary(Operator::Divide, a, b))
        };
        let expression =
            operands.iter().filter_map(operand).reduce(|a, b| Expression::binary(*operator, a, b)).unwrap();
        assert_eq!(name(&expression, &Problem::read(text).unwrap()).unwrap_or_default(), *expected, "{text}");
    }
}

const TWO: &[&[usize]] = &[&[0], &[1]];
const RATES: &[&[usize]] = &[&[1, 0], &[3, 2]];

#[test]
fn english_names() {
    use Operator::{Max, Min};
    check(&[
        ("Store A sells 4 pens for $6. Store B sells 5 for $7. Which is cheaper?", Min, RATES, "Store B"),
        ("Buns are 4 for $2 at Patel's and 6 for $9 at Green Lane. Where is a bun cheaper?", Min, RATES, "Patel's"),
        ("A 12-pack costs $9 and a 20-pack costs $16. Which is the better buy?", Min, RATES, "12-pack"),
        ("On Monday, Ivo ran 3 km and Mrs. Bell ran 5 km. Who ran further?", Max, TWO, "Mrs. Bell"),
        ("Una got 31 in Art and 44 in Music. In which subject did she do better?", Max, TWO, "Music"),
        ("The green kite flew 30 m and the pink kite flew 25 m. Which kite flew higher?", Max, TWO, "green kite"),
        ("It is 50 minutes by tram and 35 by bike. Which is quicker, the tram or the bike?", Min, TWO, "bike"),
        ("ivo has 8 figs and una has 9. who has more?", Max, TWO, "una"),
        ("Al is 9, Bea is 14 and Cy is 11. Who is oldest?", Max, &[&[0], &[1], &[2]], "Bea"),
    ]);
}

#[test]
fn chinese_names() {
    use Operator::{Max, Min};
    check(&[
        ("同一种笔，甲店4支卖10元，乙店5支卖15元。哪家便宜？", Min, RATES, "甲店"),
        ("小孙跳了120下，小吴跳了98下。谁跳得多？", Max, TWO, "小孙"),
        ("一盆兰花在花鸟市场卖45元，在社区花店卖52元。哪里便宜？", Min, TWO, "花鸟市场"),
        ("甲用了9分钟，乙用了7分钟。谁快？", Min, TWO, "乙"),
        ("花40分钟的是地铁，花55分钟的是公交。地铁和公交哪个快？", Min, TWO, "地铁"),
    ]);
}

#[test]
fn no_name_is_better_than_a_wrong_one() {
    use Operator::Max;
    check(&[
        ("Al has 6 figs and Bo has 6. Who has more?", Max, TWO, ""),
        ("Al and Bo have 6 and 8 figs. Who has more?", Max, TWO, ""),
        ("Al has 6 figs and his sister has 8. Who has more?", Max, TWO, ""),
        ("小明和小红分别有6个和8个梨。谁的多？", Max, TWO, ""),
    ]);
}
