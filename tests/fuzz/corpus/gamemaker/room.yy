{"resourceType": "GMRoom", "roomSettings": {"Width": 32, "Height": 32}, "tileWidth": 8, "tileHeight": 8,
"spriteId": {"path": "self.yy"}, "parentObjectId": {"name": "oSolid", "path": "self.yy"},
"bbox_left": 0, "bbox_top": 0, "bbox_right": 7, "bbox_bottom": 7, "collisionKind": 2, "sequence": {"xorigin": 1},
"layers": [{"resourceType": "GMRTileLayer", "name": "Collision", "tilesetId": {"path": "self.yy"},
"tiles": {"SerialiseWidth": 2, "SerialiseHeight": 2, "TileCompressedData": [-2, 0, 2, 1, 268435457]}},
{"resourceType": "GMRInstanceLayer", "name": "Things", "gridX": 16, "gridY": 16,
"instances": [{"objectId": {"name": "oWall", "path": "self.yy"}, "x": 3, "y": 4, "scaleX": -2, "rotation": 30}]}]}
