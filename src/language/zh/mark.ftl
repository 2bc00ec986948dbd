mark-by-problem = 各题答对人数
mark-by-pupil = 各学生答对题数
mark-by-mistake = 各类错误次数
mark-open = （另有 { $count } 份需人工批改）
