function love.conf(t)
  for _, name in ipairs({"window", "graphics", "audio", "sound", "joystick", "video"}) do t.modules[name] = false end
end
