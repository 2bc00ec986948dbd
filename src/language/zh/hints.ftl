hint-none = 这道题给不了提示：{ $reason }。
hint-of-whole = { $hint }
hint-of-part = 第{ $number }问：{ $hint }
hint-finished = 你已经算出答案了。再读一遍问题，写上单位和答句。
hint-reread = 再读一遍问题，看看已经知道了什么，要求的是什么。

## Level 1

hint-numbers = 要用到的数：{ $numbers }。
hint-some-numbers = 要用到的数：{ $numbers }。其余的数不用列进算式。
hint-numbers-left = 前面做得对。还要用到的数：{ $numbers }。
hint-results = 前面做得对。下一步要用到已经算出的结果。
hint-order = 注意运算顺序：先算括号里的，再算乘方，然后乘除，最后加减。
hint-aim = 目标是让未知数单独留在一边。对一边做什么，对另一边也要做什么。

## Level 2

hint-plan = 思路：{ $actions }。
hint-then = ，再
hint-use = 用“{ $formula }”
hint-add = 用加法
hint-subtract = 用减法
hint-multiply = 用乘法
hint-divide = 用除法
hint-power = 用乘方
hint-root = 开平方
hint-div = 用除法求商
hint-mod = 用除法求余数
hint-gcd = 求最大公因数
hint-lcm = 求最小公倍数
hint-compare = 比较大小
hint-round = 按题意取近似数
hint-write-equation = 设要求的数为x，找出相等的两个量，列方程。
hint-write-equations = 用字母表示每个未知的量，根据每个等量关系列一个方程。
hint-write-inequality = 设要求的数为x，找出题中的不等关系，列不等式。
hint-solve-equation = 先去分母、去括号，再移项、合并同类项，最后把系数化为1。
hint-solve-equations = 先消去一个未知数，求出剩下的那个，再把它代回去。
hint-solve-quadratic = 把各项移到一边，再用因式分解或求根公式。
hint-solve-inequality = 像解方程那样去解。两边同乘或同除以一个负数时，不等号要改变方向。

## Level 3

hint-start = 先从这里开始。{ $step }
hint-next = 接着这样做。{ $step }

## A wrong line

hint-line = 再看看第{ $line }行。
hint-line-arithmetic = 第{ $line }行算错了，再算一遍。
hint-line-units = 看看第{ $line }行的单位，要先换算。
hint-line-method = 对照题目检查第{ $line }行：用的数、顺序和运算对不对。
