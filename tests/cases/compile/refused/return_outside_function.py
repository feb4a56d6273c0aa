class C: return
