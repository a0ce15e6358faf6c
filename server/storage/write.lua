-- The frame around every write that must last. Its last four arguments are its own.

local is_write, is_replicated = table.remove(ARGV) == '1', table.remove(ARGV) == '1'
local patience, memory = tonumber(table.remove(ARGV)), table.remove(ARGV)
local info = redis.call('INFO', 'replication')
-- A primary's replication id is new after each promotion, and each restart.
local id = info:match('master_replid:(%x+)')
local was_promoted = not info:find('second_repl_offset:-1', 1, true)
local replica = info:find('port=[1-9]%d*,state=online') and 'online' or 'none'

-- A replica that is cut off can still be promoted. So `memory` says that this node had one, and it
-- outlasts a restart of either side. The replica inherits it, and must not wait for itself.
local had = redis.call('HMGET', memory, 'id', 'away_since')
if replica == 'online' then
  if had[1] ~= id or had[2] then
    redis.call('DEL', memory)
    redis.call('HSET', memory, 'id', id)
  end
elseif had[1] and had[1] ~= id and was_promoted then
  redis.call('DEL', memory)
elseif had[1] then
  local now = tonumber(redis.call('TIME')[1])
  if not had[2] then redis.call('HSET', memory, 'away_since', now) end
  if now - (had[2] or now) < patience then return {'away'} end
  redis.call('DEL', memory)
  replica = 'given up'
end

-- Where a replica could take this node's place, or it has taken another's, its id.
local reign = (is_replicated or replica == 'online' or was_promoted) and id

local function work()
-- WORK
end

local result = work()
-- WAIT waits for this connection's last write, and a repeat may have made none.
if is_write and replica == 'online' then redis.call('HSET', memory, 'id', id) end
return {replica, result}
