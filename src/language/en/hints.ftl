hint-none = There is no hint for this problem: { $reason }.
hint-of-whole = { $hint }
hint-of-part = Question { $number }: { $hint }
hint-finished = Your working reaches the answer. Read the question once more, and write the answer with its unit.
hint-reread = Read the question again, and look at what you know so far. What does it ask for?

## Level 1

hint-numbers = The numbers that matter: { $numbers }.
hint-some-numbers = The numbers that matter: { $numbers }. The other numbers do not go into the working.
hint-numbers-left = Good so far. The numbers still to use: { $numbers }.
hint-results = Good so far. The next step uses what you have found.
hint-order = Look at the order: brackets first, then powers, then × and ÷, and last + and -.
hint-aim = The aim is to get each unknown alone on one side. Whatever you do to one side, do to the other.

## Level 2

hint-plan = The plan: { $actions }.
hint-then = {", then "}
hint-use = use “{ $formula }”
hint-add = add
hint-subtract = subtract
hint-multiply = multiply
hint-divide = divide
hint-power = raise to a power
hint-root = take the square root
hint-div = divide and keep the whole part
hint-mod = divide and keep the remainder
hint-gcd = find the greatest common factor
hint-lcm = find the lowest common multiple
hint-compare = compare
hint-round = round as the question needs
hint-write-equation = Call the number that you want x, find two amounts that are equal, and write an equation.
hint-write-equations = Give each unknown amount a letter, and write an equation for each fact that links them.
hint-write-inequality = Call the number that you want x, find the limit that the story sets, and write an inequality.
hint-solve-equation = Clear any brackets and fractions, collect the unknown on one side and the numbers on the other, and divide by the number in front of the unknown.
hint-solve-equations = Combine the equations so that one unknown drops out. Solve for the one that is left, and put its value back in.
hint-solve-quadratic = Bring everything to one side, then factorise or use the quadratic formula.
hint-solve-inequality = Solve it as you would an equation. Turn the sign round if you multiply or divide by a negative number.

## Level 3

hint-start = Start here. { $step }
hint-next = Next comes this. { $step }

## A wrong line

hint-line = Look again at line { $line }.
hint-line-arithmetic = Line { $line } does not work out as written. Do it again.
hint-line-units = Check the units in line { $line }. One of them needs changing first.
hint-line-method = Check line { $line } against the story: the numbers, their order and the operation.
