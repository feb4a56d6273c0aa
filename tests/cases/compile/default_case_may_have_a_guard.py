match x:
    case C(_, k=[a, *b]): pass
    case _ if y: pass
