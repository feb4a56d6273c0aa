from capture import report


class Account:
    balance = _secret = 0
    def deposit(self): return balance
    def reveal(self): return self.secret

def misspelt_local(quantity): return quantiti

report(lambda: Account().balanse)
report(lambda: Account().secret)
report(lambda: Account().unrelated)
report(Account().deposit)
report(Account().reveal)
report(misspelt_local, 1)
report(lambda: prnt)
