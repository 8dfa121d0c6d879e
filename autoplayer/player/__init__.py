"""The loop: look, plan, click, and look whether it worked.

session    finds a board, plays it, and goes on to the next
round      one board: which pair to click when, and what the answer teaches
strategy   the next pair, safe under the rules still in doubt
knowledge  those rules; `kinship` holds which pictures match
ledger     the board as it should be, and the pairs that are clicked but not yet seen to go
watch      waits on the picture, and raises Surprise when it contradicts the ledger
recovery   after a surprise or an experiment, waits until `account` can explain the picture
selector   selects and deselects tiles, and sees that the game noticed
clicker    clicks a tile that is in sight, at the pace in `rhythm`
eye, hand  the board's part of the screen, and the pointer with its safety checks
"""
