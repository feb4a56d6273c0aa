def f(): 'a\ud800'
