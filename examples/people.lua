collectgarbage("stop")
local people = {}
for i = 1, 100000 do
  people[i] = {name = "person" .. i, age = i % 90, tags = {"a", "b"}, greet = function() return i end}
end
print(#people)
