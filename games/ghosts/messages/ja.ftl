### Ghosts in Japanese. It is model-translated.

## The game

ghosts-ghosts = ガイスター
    .english = Ghosts
ghosts-ghosts-geister-bluff-with-four = 良いオバケ4体と悪いオバケ4体で、相手をだまし合います
    .english = Ghosts (Geister): bluff with four good and four bad
ghosts-moves-before-a-draw = 引き分けになる手数
    .english = Moves before a draw
ghosts-ghost = オバケ
    .english = ghost
ghosts-good = 良いオバケ
    .english = good
ghosts-bad = 悪いオバケ
    .english = bad
ghosts-your-good-ghost = あなたの良いオバケ
    .english = your good ghost
ghosts-your-bad-ghost = あなたの悪いオバケ
    .english = your bad ghost
ghosts-an-enemy-ghost = 相手のオバケ
    .english = an enemy ghost
ghosts-a-good-enemy-ghost = 相手の良いオバケ
    .english = a good enemy ghost
ghosts-a-bad-enemy-ghost = 相手の悪いオバケ
    .english = a bad enemy ghost
ghosts-exit = 出口↑
    .english = exit↑
ghosts-exit-2 = 出口↓
    .english = exit↓
ghosts-you-captured = 取った
    .english = You captured
ghosts-you-lost = 取られた
    .english = You lost
ghosts-escaped = 脱出
    .english = Escaped
ghosts-escape = 脱出する
    .english = Escape

## The rules

ghosts-each-side-has-four-good = お互いに良いオバケと悪いオバケを4体ずつ持ち、どれをどちらにするかを秘密に決めます。
    .english = Each side has four good ghosts and four bad ones, and secretly chooses which are which.
ghosts-you-see-where-your-opponents = 相手のオバケの位置は見えますが、正体は見えません。
    .english = You see where your opponent's ghosts are, but not what they are.
ghosts-on-your-turn-move-one = 自分の番に、オバケを1体、前後左右に1マス動かします。
    .english = On your turn, move one ghost one square up, down or sideways.
ghosts-moving-onto-an-enemy-ghost = 相手のオバケのいるマスに進むとそれを取り、正体がわかります。
    .english = Moving onto an enemy ghost captures it, and shows what it was.
ghosts-you-win-if-you-capture = 相手の良いオバケを4体すべて取るか、自分の悪いオバケを4体すべて取らせるか、自分の良いオバケを奥の角から脱出させると勝ちです。
    .english = You win if you capture all four good enemy ghosts, if your opponent captures all four of your bad ones, or if one of your good ghosts leaves the board from a far corner.
ghosts-leaving-is-a-move-of = 脱出にも一手かかるので、相手には止める機会が一度あります。
    .english = Leaving is a move of its own, so your opponent has one turn to stop it.
ghosts-after-moves-counting-both-sides = 双方合わせて{ $count }手で引き分けになります。
    .english = After { $count } moves, counting both sides, the game is a draw.

## Tips

ghosts-only-you-know-which-of = どのオバケが良くてどれが悪いかは、あなただけが知っています。
    .english = Only you know which of your ghosts are good and which are bad.
ghosts-pick-four-to-be-bad = 悪いオバケにする4体を選びましょう。
    .english = Pick four to be bad.
ghosts-move-a-ghost-one-square = オバケを前後左右に1マス動かします。
    .english = Move a ghost one square up, down or sideways.
ghosts-you-win-if-a-good = 良いオバケが奥の角から出れば勝ちです。
    .english = You win if a good one walks out through a far corner.
ghosts-move-onto-an-enemy-to = 相手のいるマスに進むと取れます。
    .english = Move onto an enemy to capture it.
ghosts-four-good-ones-win-you = 良いオバケを4体取れば勝ちですが、悪いオバケを4体取ると負けです。
    .english = Four good ones win you the game, but four bad ones lose it.
ghosts-try-a-bluff-send-a = ブラフを試しましょう。悪いオバケを出口に向かわせます。
    .english = Try a bluff: send a bad ghost towards an exit.
ghosts-you-win-if-they-capture = 悪いオバケを4体とも取らせれば勝ちです。
    .english = You win if they capture all four bad ones.
ghosts-an-enemy-is-near-one = 相手があなたの側の角に近づいています。
    .english = An enemy is near one of your corners.
ghosts-if-it-is-good-and = それが良いオバケで、脱出されると負けです。
    .english = If it is good and gets out, you lose.
ghosts-a-good-ghost-on-a = 奥の角にいる良いオバケは、あと一手で脱出できます。
    .english = A good ghost on a far corner needs one more move to leave the board.

## Playing

ghosts-secretly-pick-four-of-your = 悪いオバケにする4体を、こっそり選んでください。
    .english = Secretly pick four of your ghosts to be bad.
ghosts-pick-more-to-be-bad = 悪いオバケをあと{ $count }体選んでください。
    .english = Pick { $count } more to be bad.
ghosts-make-more-of-your-ghosts = 先に、悪いオバケをあと{ $count }体選んでください。
    .english = Make { $count } more of your ghosts bad first.
ghosts-four-are-bad-already = 悪いオバケはもう4体います。
    .english = Four are bad already.
ghosts-pick-a-bad-one-to = 悪いオバケを選ぶと、良いオバケに戻ります。
    .english = Pick a bad one to make it good again.
ghosts-move-the-ghost-on-to = { $square }のオバケを、印のあるマスへ動かしてください。
    .english = Move the ghost on { $square } to a marked square.
ghosts-your-good-ghost-can-escape = 良いオバケを脱出させれば勝ちです！
    .english = Your good ghost can escape and win!
ghosts-if-the-ghost-on-is = { $square }のオバケが良いオバケなら、次に脱出されます。
    .english = If the ghost on { $square } is good, it escapes next.
ghosts-moves-before-a-draw-2 = 引き分けまであと{ $count }手です。
    .english = Moves before a draw: { $count }.
ghosts-you-moved = あなた：{ $move }
    .english = You moved { $move }.
ghosts-they-moved = 相手：{ $move }
    .english = They moved { $move }.
ghosts-you-captured-a-ghost-on = あなた：{ $from }-{ $to }で{ $kind }を取りました。
    .english = You captured a { $kind } ghost on { $to }, from { $from }.
ghosts-they-captured-your-ghost-on = 相手：{ $from }-{ $to }であなたの{ $kind }を取りました。
    .english = They captured your { $kind } ghost on { $to }, from { $from }.
ghosts-your-good-ghost-escaped-from = あなたの良いオバケが{ $square }から脱出しました。
    .english = Your good ghost escaped from { $square }.
ghosts-their-good-ghost-escaped-from = 相手の良いオバケが{ $square }から脱出しました。
    .english = Their good ghost escaped from { $square }.
ghosts-setup = 悪いオバケは{ $squares }
    .english = bad:{ $squares }
ghosts-out = { $square }から脱出
    .english = { $square }-out

## Refusals

ghosts-name-the-squares-of-your = 悪いオバケ4体のマスを、{ $example }のように入力してください。
    .english = Name the squares of your four bad ghosts, like { $example }.
ghosts-name-four-different-squares = 異なる4マスを指定してください。
    .english = Name four different squares.
ghosts-is-not-a-move = 「{ $name }」は手として読めません。
    .english = `{ $name }` is not a move.
ghosts-type-one-like = { $example }のように入力してください。
    .english = Type one like { $example }.
ghosts-there-is-no-square-the = { $square }というマスはありません。盤はa1からf6までです。
    .english = There is no square { $square }: the board runs from a1 to f6.
ghosts-none-of-your-good-ghosts = 奥の角に良いオバケがいません。
    .english = None of your good ghosts is on a far corner.
ghosts-the-ghost-on-is-not = { $square }のオバケはあなたのものではありません。
    .english = The ghost on { $square } is not yours.
ghosts-you-have-no-ghost-on = { $square }にあなたのオバケはいません。
    .english = You have no ghost on { $square }.
ghosts-a-ghost-moves-one-square = オバケは前後左右に1マスだけ動けます。
    .english = A ghost moves one square up, down or sideways.
ghosts-your-own-ghost-is-on = { $square }には自分のオバケがいます。
    .english = Your own ghost is on { $square }.
ghosts-your-ghosts-leave-the-board = 脱出できるのは{ $left }と{ $right }からだけです。
    .english = Your ghosts leave the board only from { $left } and { $right }.
ghosts-only-a-good-ghost-can = 脱出できるのは良いオバケだけです。
    .english = Only a good ghost can leave the board.

## Endings

ghosts-your-good-ghost-escaped = { $result }：良いオバケが脱出しました。
    .english = { $result }: your good ghost escaped.
ghosts-their-good-ghost-escaped = { $result }：相手の良いオバケが脱出しました。
    .english = { $result }: their good ghost escaped.
ghosts-you-captured-all-their-good = { $result }：相手の良いオバケをすべて取りました。
    .english = { $result }: you captured all their good ghosts.
ghosts-all-your-good-ghosts-were = { $result }：良いオバケをすべて取られました。
    .english = { $result }: all your good ghosts were captured.
ghosts-they-captured-all-your-bad = { $result }：悪いオバケをすべて取らせました。
    .english = { $result }: they captured all your bad ghosts.
ghosts-you-captured-all-their-bad = { $result }：相手の悪いオバケをすべて取ってしまいました。
    .english = { $result }: you captured all their bad ghosts.
ghosts-a-draw-the-moves-ran = 引き分け：手数の上限に達しました。
    .english = A draw: the moves ran out.

## Hints

ghosts-it-was-drawn-at-random = ランダムに選んだ配置なので、相手に読まれません。
    .english = It was drawn at random, so there is nothing to read in it.
ghosts-leaving-the-board-wins = 脱出すれば勝ちです。
    .english = Leaving the board wins.
ghosts-it-wins-within-of-your = 相手のオバケの正体にかかわらず、{ $count }手以内に勝てます。
    .english = It wins within { $count } of your moves, whatever the enemy's ghosts are.
ghosts-it-captures-a-ghost-that = 脱出しそうなオバケを取ります。良いオバケである確率は{ $percent }%です。
    .english = It captures a ghost that is close to escaping, and is { $percent }% likely to be good.
ghosts-it-captures-a-ghost-that-is = 良いオバケである確率が{ $percent }%のオバケを取ります。
    .english = It captures a ghost that is { $percent }% likely to be good.
ghosts-it-guards-which-an-enemy = 相手が向かっている{ $square }を守ります。
    .english = It guards { $square }, which an enemy is making for.
ghosts-it-takes-a-good-ghost = 良いオバケを危険から逃がします。
    .english = It takes a good ghost out of danger.
ghosts-it-is-a-bluff-the = ブラフです。相手はこの良いオバケを取りにくいはずです。
    .english = It is a bluff: the enemy may not dare to capture this good ghost.
ghosts-it-offers-a-bad-ghost = 悪いオバケを差し出します。相手は取るか避けるしかありません。
    .english = It offers a bad ghost, which the enemy must capture or avoid.
ghosts-it-backs-up-a-ghost = 取られそうなオバケを支えます。
    .english = It backs up a ghost that could be captured.
ghosts-it-brings-a-good-ghost = 良いオバケを出口に近づけます。
    .english = It brings a good ghost nearer to an exit.
ghosts-it-brings-a-bad-ghost = 悪いオバケを出口に近づけます。相手は良いオバケとして扱うしかありません。
    .english = It brings a bad ghost nearer to an exit, and the enemy must treat it as good.
ghosts-it-waits-and-gives-little = 手の内を見せずに待ちます。
    .english = It waits, and gives little away.

## Tells

ghosts-the-ghost-you-start-in = { $row }の{ $column }に置くオバケ
    .english = the ghost you start { $column } in the { $row } row
ghosts-far-left = 左端
    .english = far left
ghosts-centre-left = 中央左
    .english = centre left
ghosts-centre-right = 中央右
    .english = centre right
ghosts-far-right = 右端
    .english = far right
ghosts-front = 前列
    .english = front
ghosts-back = 後列
    .english = back
ghosts-the-ghost-you-move-first = 最初に動かすオバケ
    .english = the ghost you move first
ghosts-the-second-ghost-you-move = 二番目に動かすオバケ
    .english = the second ghost you move
ghosts-the-ghost-you-move-backward = いちばん多く後退させるオバケ
    .english = the ghost you move backward most
ghosts-the-ghost-you-move-forward = いちばん多く前進させるオバケ
    .english = the ghost you move forward most
ghosts-the-ghost-you-move-sideways = いちばん多く横に動かすオバケ
    .english = the ghost you move sideways most
ghosts-the-ghost-you-capture-with = いちばん多く相手を取るオバケ
    .english = the ghost you capture with most
ghosts-the-ghost-you-most-often = いちばん多く相手から逃がすオバケ
    .english = the ghost you most often move away from an enemy
ghosts-the-ghost-you-most-often-leave = いちばん多く相手の隣に残すオバケ
    .english = the ghost you most often leave next to an enemy
ghosts-the-ghost-you-most-often-walk = いちばん多く相手に近づけるオバケ
    .english = the ghost you most often walk up to an enemy
ghosts-the-ghost-that-gets-furthest = いちばん奥まで進むオバケ
    .english = the ghost that gets furthest up the board
ghosts-the-ghost-you-move-most = いちばん多く動かすオバケ
    .english = the ghost you move most
ghosts-a-ghost-that-stands-on = 出口にいるのに脱出しないオバケ
    .english = a ghost that stands on your exit and does not leave
ghosts-the-ghost-you-most-often-spare = いちばん多く相手を取らずに見逃すオバケ
    .english = the ghost you most often spare an enemy with
ghosts-the-ghost-you-most-often-walk-up = 守られた相手にいちばん多く近づけるオバケ
    .english = the ghost you most often walk up to a guarded enemy
ghosts-the-ghost-you-most-often-walk-up-to = 孤立した相手にいちばん多く近づけるオバケ
    .english = the ghost you most often walk up to a lone enemy
ghosts-the-ghost-you-most-often-expose = いちばん多く味方なしで危険にさらすオバケ
    .english = the ghost you most often expose with no friend beside it
