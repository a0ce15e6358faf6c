-- The frame around every write that must last. Its last two arguments and last key are its own.

local is_replicated, awaited, receipt = table.remove(ARGV), table.remove(ARGV), table.remove(KEYS)
local info = redis.call('INFO', 'replication')
-- A primary's replication id is new after each promotion.
local id = info:match('master_replid:(%x+)')
local has_replica = info:find('state=online', 1, true) ~= nil
if not has_replica and awaited:find(id, 1, true) then return {id, 'away'} end

-- Where a replica could take this node's place, or it has taken another's, its id.
local reign = (is_replicated == '1' or has_replica or not info:find('second_repl_offset:-1', 1, true)) and id

local function work()
-- WORK
end

local result = work()
if has_replica then
  -- WAIT waits for this connection's last write, and a repeat may have made none.
  redis.call('SET', receipt, '')
  redis.call('DEL', receipt)
end
return {id, has_replica and 'online' or 'none', result}
