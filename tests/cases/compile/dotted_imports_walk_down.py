import a.b.c as d, e.f
from ..g import h as i
from j import *
