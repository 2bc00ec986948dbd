list-comma = 、
list-pause = ，
list-semicolon = ；

## A step: what it finds, the reasons, and its arithmetic

step-named = { $label }：{ $sum }
step-named-noted = { $label }（{ $notes }）：{ $sum }
step-asked = { $label }{ $sum }
step-asked-noted = { $label }{ $notes }：{ $sum }
step-ended = { $step }。{ $ending }
step-few-minutes = { $duration }是{ $minutes }/60小时，在钟面上按分钟算
step-many-minutes = 1小时是60分钟，所以{ $minutes }分钟 = { $duration }
note-afternoon = { $stated }就是{ $time }
note-improper = 把{ $stated }化成{ $fraction }
note-denominator = 先通分，公分母是{ $common }
note-one-whole = 把1看作{ $common }/{ $common }

## What a step finds. $a and $b are its operands.

name-owned = { $who }是多少
name-owned-things = { $who }有多少{ $things }
name-amount = 数量
name-left-after = { $event }后还剩
name-after = { $event }后一共有
name-total = 每{ $per }{ $each }，{ $count }一共
name-total-money = 每{ $per }{ $each }，{ $count }一共
name-total-for-each = 每{ $per }{ $each }，{ $count }一共
name-total-at-rate = 每{ $per }{ $each }，{ $count }一共
name-share-of = { $a }的{ $b }
name-multiple-of = { $a }的{ $b }倍
name-whole-of-share = 单位“1”的{ $b }是{ $a }，求单位“1”
name-whole-of-multiple = 一个量的{ $b }倍是{ $a }，求这个量
name-share-in-one = 把总量看作单位“1”，每{ $unit }占
name-fits = { $a }里有几个{ $b }
name-times-as-much = { $a }是{ $b }的几倍
name-ratio = { $a }与{ $b }的比
name-as-share = { $a }占{ $b }的几分之几
name-for-one = { $b }共{ $a }，平均每{ $per }
name-for-each = { $b }共{ $a }，平均每{ $per }
name-whole-and = 比单位“1”多{ $b }
name-whole-less = 从单位“1”里去掉{ $b }
name-parts-in-all = 把较小的量看作1份，总份数
name-parts-apart = 把较小的量看作1份，相差的份数
name-afternoon = 把{ $a }接着12:00往后算
name-24-hour = 把{ $a }改用24时计时法
name-next-day = 把第二天的{ $a }接着24:00往后算
name-time-between = 从{ $b }到{ $a }经过的时间
name-time-after = { $a }再过{ $b }
name-time-before = { $a }往前推{ $b }
name-conversion = 把{ $amount }换算成{ $unit }
name-repeated = 前面已经求出
name-in-equation = 在({ $number })中，{ $name }
name-sum = { $a }和{ $b }合起来
name-difference = 从{ $a }里去掉{ $b }
name-less = { $a }减去{ $b }
name-product = { $a }乘{ $b }
name-double = { $a }的2倍
name-quotient = { $a }除以{ $b }
name-half = { $a }的一半
name-square = { $a }的平方
name-root = { $a }的算术平方根
name-power = { $a }的{ $b }次方
name-whole-quotient = 求{ $a }除以{ $b }的商
name-remainder = 求{ $a }除以{ $b }的余数
name-gcd = 求{ $a }和{ $b }的最大公因数
name-lcm = 求{ $a }和{ $b }的最小公倍数
name-min = { $a }和{ $b }中较小的
name-max = { $a }和{ $b }中较大的
name-compare = 比较{ $a }和{ $b }

## Arithmetic

sum-result = { $number }（{ $unit }）
sum-remainder = { $sum } = { $quotient }……{ $remainder }
sum-whole-quotient = { $sum }，只取整数商，是{ $result }
sum-left-over = { $sum }，余{ $result }
sum-gcd = { $a } = { $number } × { $first }，{ $b } = { $number } × { $second }，没有更大的公因数，所以是{ $result }
sum-lcm = { $a } × { $first } = { $b } × { $second } = { $number }，没有更小的公倍数，所以是{ $result }
sum-min = { $sum }，较小的是{ $result }
sum-max = { $sum }，较大的是{ $result }

## From the last result to the answer

ending-rounded = 按题目要求取近似数，约是{ $answer }。
ending-remainder-up = 余下的{ $remainder }也要算一份，用进一法，取{ $answer }。
ending-remainder-down = 余下的{ $remainder }不够一份，用去尾法，取{ $answer }。
ending-whole-up = 结果要取整数，少了不够，用进一法，取{ $answer }。
ending-whole-down = 结果要取整数，不足一份的舍去，取{ $answer }。
ending-edge-up = 结果要取整数，符合条件的最小是{ $answer }。
ending-edge-down = 结果要取整数，符合条件的最大是{ $answer }。
ending-option = 所以选{ $letter }。
ending-choice = 所以答案是“{ $answer }”。
ending-next-day = 也就是第二天的{ $time }。
ending-that-is = 也就是{ $answer }。
ending-about = 约是{ $answer }。

## Equations

let-one = 设要求的数为x。
let-several = 设未知的量分别为{ $letters }。
let-each = { $letter }表示{ $label }
let-labelled = 用{ $meanings }。
equation-quoted = ({ $number }) 由“{ $quote }”得：{ $equation }
equation-stated = ({ $number }) 根据题意得：{ $equation }
move = { $action }：{ $equations }
move-leading = { $action }，得{ $equations }
check-solution = 检验，代入{ $values }
root-not-positive = { $root }不是正数，不合题意，舍去。
root-not-whole = { $root }不是整数，不合题意，舍去。
root-too-large = { $root }会使另一个量成为负数，不合题意，舍去。

## The closing sentence

conclusion = 答：{ $answer }。
conclusion-several = 答：{ $answer }。
conclusion-unsure = 答案可能是{ $answer }，但没有把握。
conclusion-duration = { $answer }（{ $duration }）
conclusion-is = 是
