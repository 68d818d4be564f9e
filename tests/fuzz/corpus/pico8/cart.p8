pico-8 cartridge
version 41
__gfx__
0000000088888888
__gff__
000102
__map__
010200
