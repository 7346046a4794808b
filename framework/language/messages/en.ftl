### The words of the browser interface. docs/languages.md says how to add a language.

## Everywhere

language-name = English
language-note = { "" }
ok = OK
cancel = Cancel
close = Close
back = Back
done = Done
home = Home
go-on = Continue
try-again = Try again
link = Link
copy = Copy
copied = Copied
share = Share
none = none
list-comma = { ", " }
list = { $others } and { $last }
unreachable = The server cannot be reached. Your games are saved there, and this page will go on when it is back.
stale = The game had moved on, so that was not played.
displaced = The app is now open in another tab.
play-here = Play here instead
storage-full = This browser's storage is full, so your games are not being saved. You can play on, and export them from History.
storage-blocked = This browser's storage is blocked, so your games are not being saved. You can play on, and export them from History.

## Players

you = You
computers =
    { $count ->
        [one] Computer
       *[other] { $count } computers
    }
computers-at = { $computers } ({ $level })
level = level { $level }
adaptive = adaptive
versus = { $us } v. { $them }
seat-in-team = { $seat }, team { $team }
players = Players

## Home

new-game = New game
learn = Learn to play
rules = Rules
no-rules = This game does not describe its rules.
history = History
tells = Tells
settings = Settings
in-progress = In progress
moves-made =
    { $count ->
        [0] not begun
        [one] 1 move in
       *[other] { $count } moves in
    }
delete-game = Delete this game
delete-question = Delete this game?
delete-help = This game of { $title } will be erased. It will not count as a loss.
delete = Delete
install-advice = Safari erases a site's games after a week without a visit. To keep yours, choose Share and then Add to Home Screen. That app starts empty: History's Export and Import move your games to it.

## A new game

play-with = Play with
with-computer = Computer
with-friend = Friends here
with-guest = Friends by link
strength = Computer's level
adaptive-help = Adaptive matches your strength.
adaptive-partner = Adaptive plays as well as it can.
level-help = Level 1 is the gentlest.
seats = Seats
sitter-me = Me
sitter-friend = A friend on this device
sitter-guest = A friend, by link
move-to = Move to another seat
friend-name = Your friend's name
friend-name-help = With a name, the game goes into their History too. You can leave it empty.
start-game = Start the game
open-table = Open a table

## Playing

menu = Menu
hint = Hint
board = Board
log = Moves, the latest first
you-are = You are { $seat }
thinking = Thinking…
mark =
    { $mark ->
        [From] last moved from
        [To] last moved to
        [Selected] selected
        [Target] possible move
        [Refused] refused
        [Capture] capture
       *[Danger] under attack
    }
less = Less
more = More
markers = Markers
marker = Marker: { $kind }
clear-markers = Clear the markers
home-saved = Home (the game is saved)
type-move = Type a move
your-move = Your move
type-example = For example: { $example }
random-move = Play a random move
resign = Resign
resign-question = Resign this game?
resign-help = The game ends, and counts as a loss.
pass-to = Pass to { $name }
pass-help = Only { $name } should see the screen now.
i-am = I am { $name }
play = Play
pause = Pause
paused = Paused
steer-first = Steer to start
steer-on = Steer to go on
game-over = Game over

## After a game

play-again = Play again
step = Step
step-back = Step back
step-on = Step on
the-start = The start of the game.
seen-from = See it as
standing =
    { $standing ->
        [won] Won
        [lost] Lost
        [drew] Drew
       *[none] No result
    }
scored = Scored { $percent }%
badges = The percentages are the computer's guesses, explained below.
suspect = { $home }, really { $truth }
suspicion = { $percent }% { $guess }

## Tells

your-tells = Your tells
about-tells = More about your tells
game = Game
tells-found = What the computer has noticed
tells-needed =
    { $count ->
        [one] Nothing yet. Finish 1 more game, and it can start to look.
       *[other] Nothing yet. Finish { $count } more games, and it can start to look.
    }
tells-none = No tell stands out in your { $count } games. A faint one takes many more games to show.
tells-over-time = How well it reads you
tells-unread = Finish a game, and you will see how many of your secrets it guessed.
tells-chart = Each bar is one game, the oldest first: the share of your secrets that the computer guessed, from your earlier games alone. The line is a blind guess.

## History

no-games = You have not finished a game yet.
older-games = Older games
export = Export
import = Import
backup-damaged =
    { $count ->
        [one] The backup leaves out 1 damaged game.
       *[other] The backup leaves out { $count } damaged games.
    }
backup-too-large = That file is too large to be a backup.
backup-owner = Most of them are { $name }'s.
play-as = Play as { $name }

## Settings

name = Name
your-name = What is your name?
your-name-help = Friends at a table see you by this name.
switch-player = Someone else is playing
who-plays = Who is playing?
who-plays-help = Each name has its own games and its own tells.
someone-new = Someone new
own-link = Your personal link
own-link-help = This link opens your games in any browser, even after this one has forgotten you. Keep it to yourself.
language = Language
look = Look
automatic = Automatic
keys = Keys
command =
    { $command ->
        [up] Up
        [down] Down
        [left] Left
        [right] Right
        [pick] Pick
        [cancel] Cancel
        [mark] Marker
        [hint] Hint
        [rules] Rules
       *[menu] Menu
    }
press-key = Press a key…
usual-keys = Go back to the usual keys

## Joining a table

table = Table
join-table = Join a table
join = Join
join-help = Type the code on the host's screen, or paste the link that they sent.
code-or-link = Code or link
bad-code = A code is six letters and digits, with no 0, 1, I or O.
other-app = That is for another app. Open the link itself.
join-by-radio = Join a Linux computer
no-radio = This browser has no Bluetooth. Chrome on Android does.
host-help = To open a table of your own, start a new game and choose “Friends by link”.
table-taken = You have a game with { $name }
table-go-on = Go on with that game
table-replace = Give it up as lost, and start anew

## The lobby

invite-join = Send your friends this link, or let them scan it.
invite-pair = One friend at a time scans or opens this, on the same Wi-Fi. Their phone then shows an answer for you to scan or paste.
invite-answer = Now the host scans this answer, or pastes its link.
qr-code = QR code
table-code = Table code
local-address = This link works only on this computer. For friends, open the app by its network address.
paste-answer = Paste their answer
their-answer = Their answer
their-answer-help = The link that their phone shows
answer-passed = The answer has gone to the tab with your invitation, so you can close this one. If the invitation is in another app, paste this link there.
use-webrtc = Pair over Wi-Fi, with no server
use-websocket = Invite through this server
seat-open = Waiting for a friend
swap-with = Swap with { $name } ({ $seat })
safety-codes = To be sure that no one is in between, compare codes. { $codes }
same-code = Is this code on { $name }'s screen too?
same-code-yes = Yes, it is the same
same-code-no = No
server-knows = This page's server knows your secrets.
leave-table = Leave the table
back-to-game = Back to the game

## At a table

waiting = Waiting for the others…
waiting-for = Waiting for { $name }…
table-advice = If you close this page for a minute, or think for ten, the others may claim the game. Ask for a pause first.
home-open = Home (you stay at the table)
ask-pause = Ask for a pause
resign-for-all = The game ends for everyone, as your loss. To let the others play on, leave the table instead.
pause-refused = The pause was refused.
table-no-host = You are waiting to be let in at a table.
agree-pause = Agree
refuse-pause = Not now
play-on = Play on
substitute = Let the computer play for { $name }
substituted = { $name } has left, and the computer plays on in that seat.
claim = Claim the win
end-game = End the game
end-question = End the game?
end-help = It will not be a win for you. Whoever has left or resigned loses, with their team.
another-game = Another game?
rematch = Rematch
pair-again = Link again
return = Return
table-open = Your table is open.
table-ready = Everyone has come to your table.
table-your-move = It is your move at the table.
table-paused = The game at your table is paused.
table-ended = The game at your table has ended.
table-with = At a table with { $name }
table-not-begun = A table that has not begun
table-giving-up = Given up. Waiting to tell the others.
give-up-question = Give up this game?
give-up-help = The others are told that you have left, and it counts as your loss.
give-up = Give up
untold-question = The others have not been told yet
untold-help = If you stop waiting, they will only see that you are away, and can claim the game.
stop-waiting = Stop waiting

## A study's participants

participant = You are { $name }.
consent = I agree to take part
study-start = Start game { $number } of { $games }
study-resume = Go on with game { $number } of { $games }
study-over = That was your last game. Thank you.
withdraw = Withdraw from the study
withdraw-question = Withdraw from the study?
withdraw-help = Your games and your consent are erased from this server, and your link stops working. This cannot be undone.
withdraw-yes = Withdraw and erase my games
withdrawn = You have withdrawn. Your games are erased, and your link no longer works.

## A study's researcher

researcher-help = This page is private: its link gives every participant's link and data.
games-csv = Games (CSV)
decisions-csv = Decisions (CSV)
conditions = Conditions
participants = Participants: { $agreed } of { $count } have agreed
games-of = { $played } of { $games } games
agreed = Agreed { $date }
not-agreed = Has not agreed yet
is-playing = in a game
has-withdrawn = Withdrawn
participant-link = This participant's link. Send it to them alone.
