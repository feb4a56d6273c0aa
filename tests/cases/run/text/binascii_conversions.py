from binascii import *

from show import show

show(r'''
[b2a_base64(b"abcd"[:n]) for n in range(5)], b2a_base64(b"\xfb\xff", newline=False), a2b_base64("YW\nJj ZA=="), a2b_base64(b"YQ==YQ=="), a2b_base64(b"YQ=\n=")
a2b_base64("YQ")
a2b_base64("YWJjZ")
a2b_base64("é")
a2b_base64("YQ==a", strict_mode=True)
a2b_base64("=YQ==", strict_mode=True)
a2b_base64("Y Q==", strict_mode=True)
a2b_base64("YQ=a", strict_mode=True)
a2b_base64("YWJj=", strict_mode=True)
hexlify(b"\1\xab", ":"), unhexlify("01aB"), crc32(b"hello, world, again"), crc32(b"b", crc32(b"a")), crc_hqx(b"hello", 0)
unhexlify("0")
unhexlify("0g")
b2a_uu(b"hello"), b2a_uu(b"\0", backtick=True), a2b_uu(b"%:&5L;&\\ \n"), a2b_uu("#")
a2b_uu(b"!!!!")
b2a_qp(b"caf\xe9 = \nx\t"), b2a_qp(b"a b_", header=True), b2a_qp(b"x" * 80), a2b_qp(b"caf=E9=\r\n=3d=zz_", header=True)
''', globals())
