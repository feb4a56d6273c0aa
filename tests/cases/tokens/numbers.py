0x_fF 0o7 0B1 1_0.0_1e-1_0j .5 5. 1..real 1if 1else 00
