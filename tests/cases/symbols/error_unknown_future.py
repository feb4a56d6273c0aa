from __future__ import division, rubber
