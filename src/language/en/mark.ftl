mark-by-problem = Correct answers by problem
mark-by-pupil = Correct answers by pupil
mark-by-mistake = Mistakes by kind
mark-open = ({ $count } to mark by hand)
