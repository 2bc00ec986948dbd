use itertools::Itertools;

use super::*;

fn read(text: &str) -> Problem {
    Problem::read(text).unwrap()
}

/// Each case is a text and its quantities, as `text as sent=value`.
pub(super) fn check(cases: &[(&str, &str)]) {
    let wrong = cases.iter().filter_map(|(text, expected)| {
        let found = read(text).quantities.iter().map(|q| format!("{}={}", q.text, q.value)).join(" | ");
        (found != *expected).then(|| format!("{text}\n  expected {expected}\n  found    {found}"))
    });
    let report = wrong.collect_vec().join("\n");
    assert!(report.is_empty(), "\n{report}");
}

#[test]
fn digits() {
    check(&[
        ("有１２．５米和１２，４５０米", "１２．５=25/2 | １２，４５０=12450"),
        ("It has 12,450 seats and 1,200,000 fans", "12,450=12450 | 1,200,000=1200000"),
        ("得分是139，143，144", "139=139 | 143=143 | 144=144"),
        ("花了1，250元", "1，250=1250"),
        ("比是1：6，140克有多少", "1=1 | 6=6 | 140=140"),
        ("A pen is $.75 and weighs .5kg", ".75=3/4 | .5=1/2"),
        ("He has 4 pens.5 are red", "4=4 | 5=5"),
        ("买了8个．5个人分", "8=8 | 5=5"),
        ("It was -5 degrees, then 7-3 more", "-5=-5 | 7=7 | 3=3"),
        ("气温是零下5度，后来是−2度", "零下5=-5 | −2=-2"),
        ("He ran 5km in a 20-minute race for £3", "5=5 | 20=20 | 3=3"),
        ("面积是12cm²，体积是8m3", "12=12 | 8=8"),
    ]);
}

#[test]
fn fractions() {
    check(&[
        ("Add 3/4, (3/4) and ¾", "3/4=3/4 | (3/4)=3/4 | ¾=3/4"),
        ("Mix 2 1/2 cups, 2(1/2) cups, 2½ cups or 2 ½ cups", "2 1/2=5/2 | 2(1/2)=5/2 | 2½=5/2 | 2 ½=5/2"),
        ("用了2又1/2米，又用了二又四分之三米", "2又1/2=5/2 | 二又四分之三=11/4"),
        (r"吃了$\frac{3}{4}$，剩\(1\dfrac{1}{2}\)个", r"\frac{3}{4}=3/4 | 1\dfrac{1}{2}=3/2"),
        ("看了四分之三，又看了5分之1", "四分之三=3/4 | 5分之1=1/5"),
        ("He ate three quarters of it and a third of hers", "three quarters=3/4 | a third=1/3"),
        ("She has three quarters and two dimes", "three=3 | two=2"),
        ("It takes two and a half hours, or two-thirds of that", "two and a half=5/2 | two-thirds=2/3"),
        ("The sum of 2 and 1/2 is a third number", "2=2 | 1/2=1/2"),
        ("走了两个半小时，又走了半小时和一年半", "两个半=5/2 | 半=1/2 | 一年半=3/2"),
        ("He eats 2 thirds of it and gives a quarter to Al", "2 thirds=2/3 | a quarter=1/4"),
        ("It takes an hour and a half, or 2 hours and a half", "an hour and a half=3/2 | 2 hours and a half=5/2"),
        ("两小时半行了200千米", "两小时半=5/2 | 200=200"),
        ("看了1/4,30页没看", "1/4=1/4 | 30=30"),
        ("Share 5/0 of it", "5=5 | 0=0"),
    ]);
}

#[test]
fn percentages_and_discounts() {
    check(&[
        ("Take 15%, 15 percent or fifteen per cent of it", "15%=3/20 | 15 percent=3/20 | fifteen per cent=3/20"),
        ("增加百分之十五，或百分之2.5，是百分之几", "百分之十五=3/20 | 百分之2.5=1/40"),
        ("打八折，七五折，8.5折，0.8折，85折", "八折=4/5 | 七五折=3/4 | 8.5折=17/20 | 0.8折=4/5 | 85折=17/20"),
        ("Take 33 1/3% off", "33 1/3%=1/3"),
        ("增产三成，去年增产二成五", "三成=3/10 | 二成五=1/4"),
    ]);
}

#[test]
fn words() {
    check(&[
        ("Twenty-one boys buy a dozen eggs and half a dozen buns", "Twenty-one=21 | a dozen=12 | half a dozen=6"),
        ("He has twice as many, and half are red", "twice=2 | half=1/2"),
        ("a hundred and five cows and three point five tons", "a hundred and five=105 | three point five=7/2"),
        ("He has two five dollar bills and eats one pie", "two=2 | five=5 | one=1"),
        ("两个人用了一半，剩三百零五个", "两=2 | 一半=1/2 | 三百零五=305"),
        ("走了三千米，运了两千五百千克，做二十个零件", "三=3 | 两千五百=2500 | 二十=20"),
        ("为期五天，一周七天，星期三，周五", "五=5 | 七=7"),
        ("笔三块五，本子3块5，身高1米45，有3元5角", "三块五=7/2 | 3块5=7/2 | 1米45=29/20 | 3=3 | 5=5"),
        ("the sum of two hundred and three hundred", "two hundred=200 | three hundred=300"),
        ("It is 3 degrees below zero", "3 degrees below zero=-3"),
        ("有五个梨，吃了一个，长三点五米", "五=5 | 一=1 | 三点五=7/2"),
    ]);
}

#[test]
fn magnitudes() {
    check(&[
        ("有1.5万人，2万3千只，2万5元，一万五千棵", "1.5万=15000 | 2万3千=23000 | 2万5=25000 | 一万五千=15000"),
        ("It has 3 million people and 2 dozen parks", "3 million=3000000 | 2 dozen=24"),
        ("投资1.2亿元，用了4500万元，还剩多少万元？", "1.2亿=12000 | 4500万=4500"),
        ("走了5千米，重3千克", "5=5 | 3=3"),
    ]);
    assert_eq!(read("有8万元，用了5万元，还剩多少万元？").question.unit.as_deref(), Some("万元"));
}

#[test]
fn what_is_no_quantity() {
    check(&[
        ("3. Tom has 5 pens", "5=5"),
        ("(2) 5 boys run", "5=5"),
        ("Question 12: Ann has 4 hats (2 marks)", "4=4"),
        ("第5题 有6个球", "6=6"),
        ("7\tAnn has 4 hats. How many? [2]", "4=4"),
        ("有5个，吃3个，还剩几个？A.2 B.3 C.4 D.5", "5=5 | 3=3"),
        ("药粉与水是1:20", "1=1 | 20=20"),
        ("3、有6个球", "6=6"),
        ("3、一辆车坐6人", "6=6"),
        ("12.两辆车坐6人", "两=2 | 6=6"),
        ("7、120本书", "120=120"),
        ("4 - Ann has 6 hats", "6=6"),
        ("习题20道，做了6道", "20=20 | 6=6"),
        ("\u{1b}[32mAnn has 6 hats\u{1b}[0m", "6=6"),
        ("2、3、5的和是多少", "2=2 | 3=3 | 5=5"),
        ("五年级一共有一样多的三角形，第三天十分高兴，六一节的半径", ""),
        ("Which one is the two-digit number in the second half?", ""),
        ("At 8:30 on March 5, 2024 he buys 4 pens", "4=4"),
        ("2024年3月5日上午8:30，五(2)班买了4支笔", "4=4"),
        ("The ratio is 3:2, or a scale of 1:50", "3=3 | 2=2 | 1=1 | 50=50"),
        ("It runs from 8:30 am to 1:00 pm", "8:30 am=17/2 | 1:00 pm=13"),
        ("有7米，平均分3段，每段几米？（得数保留两位小数）", "7=7 | 3=3"),
    ]);
}

#[test]
fn typing_does_not_change_what_the_model_reads() {
    let english = "Mia has $12 and spends $5. How much is left?";
    let chinese = "书架上有12本书，借走5本，还剩多少本？";
    let cases = [
        (english, "MIA HAS $12 AND\r\nSPENDS $5 .  HOW MUCH IS LEFT"),
        (english, "<p>Mia has <b>$12</b>&nbsp;and spends &#36;5.</p><p class=\"q\">How much is left?</p>"),
        (english, r"Mia has $\$12$ and spends \(\$5\). How much is left?"),
        (english, "🎉 Mia has **$12** and spe\u{200b}nds €5. How much is left? 🤔"),
        (english, "4) Mia has $12 and spends $5. How much is left? Show your work. Thanks!"),
        (english, "Mia has $12 and spends $5.How much is left? Answer: ______"),
        (english, "Mia has $ 12 and spends $5. How much is left? Explain how you know. (Write it in a sentence.)"),
        ("Bo had 9 figs and ate 4. How many figs he has left?", "Bo had 9 figs and ate 4. He has ____ figs left."),
        ("Pens cost $2. How much 4.5 pens cost?", "Pens cost $2. 4.5 pens cost $(   )."),
        (chinese, "書架上有１２本書，借走５本，還剩多少本？"),
        (chinese, "书架上有 12 本\n书, 借走 $5$ 本, 还剩（  ）本。"),
        (chinese, "① 书架上有十二本书，借走五本，还剩____本。（列式计算）"),
        (chinese, "书架上有12本书，借走5本，还剩多少本？请写出计算过程。"),
        ("每小时行5千米，票价8元，共多少千米", "每小时行5 km，票价￥8，共多少km"),
    ];
    for (clean, typed) in cases {
        assert_eq!(read(typed).masked, read(clean).masked, "{typed}");
        assert_eq!(read(typed).values(), read(clean).values(), "{typed}");
        assert_eq!(read(typed).doubts, [], "{typed}");
    }
}

#[test]
fn an_accent_reads_the_same_composed_or_not() {
    assert_eq!(clean_text("Zoe\u{308} has 3 figs"), clean_text("Zo\u{eb} has 3 figs"));
}

#[test]
fn an_instruction_that_names_a_unit_stays() {
    assert!(read("It is 3 km. How far is it? Give your answer in metres.").masked.ends_with("in metres"));
}

#[test]
fn spans_and_units() {
    let found = |text| read(text).quantities.into_iter().map(|q| (q.span, q.unit.unwrap_or_default())).collect_vec();
    assert_eq!(found("A van drives 55 km an hour for 4 hours."), [(13..15, "km".into()), (31..32, "hours".into())]);
    assert_eq!(found("😀<b>3</b>千克卖$5"), [(4..5, "千克".into()), (13..14, "$".into())]);
}

#[test]
fn unsure_forms_raise_a_doubt() {
    let cases = [
        ("It costs 3,50 euros", Doubt::AmbiguousNumber),
        ("It has 3k cells", Doubt::AmbiguousNumber),
        ("It has 12 450 seats", Doubt::AmbiguousNumber),
        ("花了1，250元", Doubt::AmbiguousNumber),
        (r"The side is $\sqrt{2}$", Doubt::UnreadNumber),
        ("He has ٣ pens and all of them are red", Doubt::UnreadNumber),
        ("有二十几个苹果", Doubt::UnreadNumber),
        ("运来五车煤", Doubt::UnreadNumber),
        ("It runs between half past 9 and 5pm", Doubt::TimeOrDate),
        ("八点出发，十点到达", Doubt::TimeOrDate),
        ("It costs $1.2m", Doubt::AmbiguousNumber),
        ("He scored 100,120 and 140", Doubt::AmbiguousNumber),
        ("Of 3 million, 500,000 leave. How many million stay?", Doubt::AmbiguousNumber),
        ("有叁个苹果", Doubt::UnreadNumber),
        ("还剩多少本？一共多少本？", Doubt::SeveralQuestions),
        ("每张票6元，298人大约要多少元？", Doubt::UnclearQuestion),
        ("A hall has 29 rows of 41 seats. About how many seats is that?", Doubt::UnclearQuestion),
        ("每千米2元（不足1千米按1千米计算），行6.3千米要多少元？", Doubt::AmbiguousNumber),
        ("Parking is $3 for each hour or part of an hour. What do 2.5 hours cost?", Doubt::AmbiguousNumber),
        ("一支笔85分，买7支要几元几角几分？", Doubt::SeveralQuestions),
    ];
    for (text, doubt) in cases {
        assert_eq!(read(text).doubts, [doubt], "{text}");
    }
}

#[test]
fn the_answers_form() {
    let cases = [
        ("What percent of 8 is 2?", Some(Form::Percent), None),
        ("40人来了38人，出勤率是多少？", Some(Form::Percent), None),
        ("He walks 2.5 km to the nearest store. How far is it?", None, None),
        ("What is 777 over 3, to the nearest 10?", None, Some(-1)),
        ("降价百分之几不知道，原价9元，现价5元，便宜多少元？", None, None),
        ("3米是8米的几分之几？", Some(Form::Fraction), None),
        ("What is 7 over 3? Round to the nearest tenth.", None, Some(1)),
        ("What is 7 over 3, to 2 decimal places?", None, Some(2)),
        ("7除以3是多少？（得数保留整数）", None, Some(0)),
        ("What is 7 over 8? Give your answer as a decimal.", Some(Form::Decimal), None),
    ];
    for (text, form, places) in cases {
        let question = read(text).question;
        assert_eq!((question.form, question.places), (form, places), "{text}");
    }
}

#[test]
fn the_answers_unit() {
    let cases = [
        ("Bo has 5. How many toy cars are left?", Some("toy cars")),
        ("Bo has 5 figs. How many are in the boxes?", None),
        ("He runs 3 km. How far does he run? Give your answer in metres.", Some("metres")),
        ("Pens are $2. How much do 4 pens cost?", Some("$")),
        ("Pens are £2 and 80p. What is the total cost?", None),
    ];
    for (text, unit) in cases {
        assert_eq!(read(text).question.unit.as_deref(), unit, "{text}");
    }
}

#[test]
fn languages() {
    let cases = [
        ("Tom有5个apple，吃了2个", Some(Language::Zh)),
        ("小明 has 5 apples and eats 2 of them", Some(Language::En)),
        ("3 + 4", Some(Language::En)),
        ("Marta tiene 9 libros y regala 4. ¿Cuántos libros le quedan ahora?", None),
        ("鉛筆が9本あります。4本使いました。残りは何本ですか。", None),
        ("У Оли 9 книг. Сколько осталось?", None),
    ];
    for (text, language) in cases {
        assert_eq!(read(text).language, language, "{text}");
    }
}

#[test]
fn limits_are_named() {
    let refusal = |text: &str| Problem::read(text).unwrap_err().to_string();
    assert_eq!(refusal(" \u{200b}<p></p>\n"), "the problem is empty");
    assert_eq!(refusal(&"字".repeat(4001)), "the problem has 4001 characters; the limit is 4000");
    assert_eq!(refusal(&"7 pens ".repeat(49)), "the problem has 49 quantities; the limit is 48");
    assert_eq!(refusal(&"9".repeat(31)), "the problem has 31 digits in one number; the limit is 30");
}
