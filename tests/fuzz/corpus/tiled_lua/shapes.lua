-- A map as Tiled exports it.
return {
  version = "1.10",
  luaversion = "5.1",
  orientation = "orthogonal",
  width = 3,
  height = 2,
  tilewidth = 16,
  tileheight = 16,
  properties = {},
  tilesets = {
    {
      name = "a \"b\"",
      firstgid = 1,
      tilewidth = 16,
      tileheight = 16,
      tiles = {
        { id = 0, properties = { ["collidable"] = true } },
        {
          id = 1,
          properties = { ["collidable"] = true },
          objectGroup = {
            type = "objectgroup",
            objects = {
              { shape = "polygon", y = 16, polygon = { { x = 0, y = 0 }, { x = 16, y = -16 }, { x = 16, y = 0 } } }
            }
          }
        }
      }
    }
  },
  layers = {
    { type = "tilelayer", name = "Tiles", width = 3, height = 2, encoding = "lua", data = { 3, 0, 2, 1, 1, 1 } },
    { type = "objectgroup", name = "Things", objects = { { name = "Player", shape = "point", x = 8, y = 16 } } }
  }
}
