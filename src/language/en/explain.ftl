list-comma = {", "}
list-pause = {", "}
list-semicolon = {"; "}

## A step: what it finds, the reasons, and its arithmetic

step-named = { $label }: { $sum }
step-named-noted = { $label } ({ $notes }): { $sum }
step-asked = { $label } { $sum }
step-asked-noted = { $label } { $notes }: { $sum }
step-ended = { $step }. { $ending }
step-few-minutes = { $duration } is { $minutes }/60 of an hour, and is counted on the clock in minutes
step-many-minutes = An hour is 60 minutes, so { $minutes } minutes = { $duration }
note-afternoon = { $stated } is { $time }
note-improper = write { $stated } as { $fraction }
note-denominator = use the common denominator { $common }
note-one-whole = write 1 as { $common }/{ $common }

## What a step finds. $a and $b are its operands.

name-owned = amount for { $who }
name-owned-things = { $who }'s { $things }
name-amount = amount
name-left-after = { $things } left after { $event }
name-after = { $things } after { $event }
name-total = total for { $count }, with { $each } each
name-total-money = total for { $count }, at { $each } each
name-total-for-each = total for { $count }, at { $each } per { $per }
name-total-at-rate = total for { $count }, at { $rate }
name-share-of = { $b } of { $a }
name-multiple-of = { $b } times { $a }
name-whole-of-share = the whole amount, when { $b } of it is { $a }
name-whole-of-multiple = the smaller amount, when { $b } times it is { $a }
name-share-in-one = the share of the whole for one { $unit }
name-fits = how many lots of { $b } there are in { $a }
name-times-as-much = how many times { $b } goes into { $a }
name-ratio = the ratio of { $a } to { $b }
name-as-share = { $a } as a share of { $b }
name-for-one = the amount for one { $per }, from { $a } for { $b }
name-for-each = { $a } shared equally among { $b }
name-whole-and = the whole and { $b } more
name-whole-less = the share that is left when { $b } is taken from the whole
name-parts-in-all = the number of equal parts, with the smaller amount as 1 part
name-parts-apart = the number of parts in the difference, with the smaller amount as 1 part
name-afternoon = { $a }, counted on past 12:00
name-24-hour = { $a } after noon, on the 24-hour clock
name-next-day = { $a } the next day, counted on past midnight
name-time-between = the time from { $b } to { $a }
name-time-after = { $b } after { $a }
name-time-before = { $b } before { $a }
name-conversion = { $amount } in { $unit }
name-repeated = as found before
name-in-equation = in ({ $number }), { $name }
name-sum = { $a } and { $b } together
name-difference = { $a } less { $b }
name-less = { $a } minus { $b }
name-product = { $a } multiplied by { $b }
name-double = twice { $a }
name-quotient = { $a } divided by { $b }
name-half = half of { $a }
name-square = the square of { $a }
name-root = the square root of { $a }
name-power = { $a } to the power { $b }
name-whole-quotient = the whole part of { $a } divided by { $b }
name-remainder = the remainder when { $a } is divided by { $b }
name-gcd = the greatest common factor of { $a } and { $b }
name-lcm = the lowest common multiple of { $a } and { $b }
name-min = the smaller of { $a } and { $b }
name-max = the larger of { $a } and { $b }
name-compare = compare { $a } with { $b }

## Arithmetic

sum-result = { $amount }
sum-remainder = { $sum } = { $quotient } remainder { $remainder }
sum-whole-quotient = { $sum }, and only whole ones count: { $result }
sum-left-over = { $sum }, which leaves { $result }
sum-gcd = { $a } = { $number } × { $first } and { $b } = { $number } × { $second }, and no larger number goes into both, so it is { $result }
sum-lcm = { $a } × { $first } = { $b } × { $second } = { $number }, and no smaller number is a multiple of both, so it is { $result }
sum-min = { $sum }, so the smaller is { $result }
sum-max = { $sum }, so the larger is { $result }

## From the last result to the answer

ending-rounded = Rounded as the question asks, that is { $answer }.
ending-remainder-up = One more is needed for the { $remainder } left over, so round up to { $answer }.
ending-remainder-down = The remainder of { $remainder } is not enough for one more, so round down to { $answer }.
ending-whole-up = The answer must be a whole number, and fewer would not be enough, so round up to { $answer }.
ending-whole-down = Only whole ones count, so round down to { $answer }.
ending-edge-up = The answer must be a whole number, and the smallest that fits is { $answer }.
ending-edge-down = The answer must be a whole number, and the largest that fits is { $answer }.
ending-option = That is option { $letter }.
ending-choice = So the answer is { $answer }.
ending-next-day = That is { $time } the next day.
ending-that-is = That is { $answer }.
ending-about = That is about { $answer }.

## Equations

let-one = Let x be the number that the question asks for.
let-several = Let { $letters } be the unknown amounts.
let-each = { $letter } for { $label }
let-labelled = Use { $meanings }.
equation-quoted = ({ $number }) From “{ $quote }”: { $equation }
equation-stated = ({ $number }) From the story: { $equation }
move = { $action }: { $equations }
move-leading = { $action }, which gives { $equations }
check-solution = Check by putting in { $values }
root-not-positive = { $root } does not fit the story, which needs a positive number.
root-not-whole = { $root } does not fit the story, which needs a whole number.
root-too-large = { $root } does not fit the story, because it makes another amount negative.

## The closing sentence

conclusion = The answer is { $answer }.
conclusion-several = The answers are { $answer }.
conclusion-unsure = The answer may be { $answer }, but that is not certain.
conclusion-duration = { $answer } ({ $duration })
conclusion-is = is
