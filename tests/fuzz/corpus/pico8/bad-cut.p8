pico-8 cartridge
version 41
__map__
0102