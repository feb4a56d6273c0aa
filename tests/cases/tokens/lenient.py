012 1abc € (x] $ ? <> ub"x"
