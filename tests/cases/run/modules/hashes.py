import _blake2, _md5, _sha1, _sha2, _sha3

makers = [_md5.md5, _sha1.sha1, _sha2.sha224, _sha2.sha256, _sha2.sha384, _sha2.sha512, _sha3.sha3_224, _sha3.sha3_256,
          _sha3.sha3_384, _sha3.sha3_512, _blake2.blake2b, _blake2.blake2s]
for make in makers:
    first = make(b"abc")
    second = first.copy()
    before = second.digest()
    second.update(bytearray(range(256)) * 3)
    print(first.name, first.digest_size, first.block_size, before == first.digest(), second.hexdigest(), make().hexdigest()[:8])
for make in (_sha3.shake_128, _sha3.shake_256):
    print(make(b"abc").hexdigest(20), make().digest(3), make().digest_size)
for make in makers[-2:]:
    print(make(b"x", digest_size=9, key=b"k", salt=b"s", person=b"p", fanout=2, depth=3, leaf_size=4, node_offset=2**40,
               node_depth=6, inner_size=7, last_node=True).hexdigest())
for action in (lambda: _md5.md5("text"), lambda: _sha1.sha1().update(1), lambda: _blake2.blake2s(b"", depth=0)):
    try:
        action()
    except (TypeError, ValueError) as error:
        print(type(error).__name__, error)
