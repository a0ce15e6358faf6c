#!/bin/sh
# Rolls dice, reads a page of the log, then follows every roll until Ctrl-C.
#     sh curl.sh 'LINK'
set -eu
link=${1:?Give your link, in quotes.}
id=${link#*campaign=}
campaign="${link%%/#*}/v1/campaigns/${id%%&*}"

# The header goes in on standard input, so that no command line of curl's holds the token.
call() {
    echo "Authorization: Bearer ${link##*token=}" | curl -sSN --fail-with-body -H @- "$@"
    echo
}

# A command's id holds 128 random bits. Sending the same one again is a safe retry.
random=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
call "$campaign/commands" -H 'Content-Type: application/json' \
    -d "{\"id\": \"$random\", \"type\": \"dice.roll\", \"expression\": \"2d6\"}"

call "$campaign/entries?after=0&limit=10"

# To resume, add the last id that you saw: -H 'Last-Event-ID: 42'
call "$campaign/stream?types=dice.rolled&narrate=true"
