-- Appends the waiting entries of many campaigns in one round trip.
-- KEYS: each campaign's log and command index. ARGV: the news channel, this server, the batches,
-- whether this is a Cluster, a new dice secret's name and value or two blanks, and then every entry.
-- A batch that brings new dice comes alone, and adds its vault to KEYS.
-- Scripts do not roll back, so a batch is checked whole before its first write.

-- `entries` has the receipt of each, and their text follows ARGV[before].
local function append(log, index, before, seq, head, ids, entries, new_head, alarm)
  local length = redis.call('XLEN', log)
  local known = redis.call('HMGET', index, 'head', unpack(ids))
  if length == seq + #entries and known[1] == new_head then return 'ok' end -- A repeat.
  if length ~= seq or (known[1] or '') ~= head then return 'conflict' end
  for place = 2, #known do
    if known[place] then return {unpack(known, 2)} end
  end
  if #entries == 0 then return 'ok' end
  -- A promoted replica may lack entries whose dice were shown, and no server need have noticed.
  -- So dice are good only under the reign that they were made under.
  if ARGV[5] ~= '' then
    redis.call('HSET', KEYS[3], ARGV[5], ARGV[6])
    redis.call('HSET', index, 'reign', reign or '')
  elseif reign and redis.call('HGET', index, 'reign') ~= reign then
    return 'failover'
  end
  local fields = {'head', new_head, 'alarm', alarm}
  for place, receipt in ipairs(entries) do
    local number = string.format('%d', seq + place)
    redis.call('XADD', log, number .. '-0', 'entry', ARGV[before + place])
    fields[#fields + 1] = receipt
    fields[#fields + 1] = number
  end
  redis.call('HSET', index, unpack(fields))
  return 'ok'
end

local replies, news, before = {}, {ARGV[2]}, 6
for n, batch in ipairs(cmsgpack.unpack(ARGV[3])) do
  -- One damaged campaign must not fail the others.
  local worked, reply = pcall(append, KEYS[2 * n - 1], KEYS[2 * n], before, unpack(batch, 2))
  before = before + #batch[5]
  replies[n] = worked and reply or 'damaged'
  if reply == 'ok' and #batch[5] > 0 then news[#news + 1] = batch[1] end
end
-- A lone server would only be telling itself. A Cluster's node counts only its own listeners.
if #news > 1 and (ARGV[4] == '1' or redis.call('PUBSUB', 'NUMSUB', ARGV[1])[2] > 1) then
  redis.call('PUBLISH', ARGV[1], table.concat(news, ' '))
end
return replies
