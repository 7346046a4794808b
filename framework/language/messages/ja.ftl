### The browser interface in Japanese. It is model-translated.

## Everywhere

language-name = 日本語
language-note = 日本語は言語モデルによる翻訳です。ガイスター以外のゲームの文章は英語のままです。
ok = OK
cancel = キャンセル
close = 閉じる
back = 戻る
done = 完了
home = ホーム
go-on = 次へ
try-again = もう一度試す
link = リンク
copy = コピー
copied = コピーしました
share = 共有
none = なし
list-comma = 、
list = { $others }と{ $last }
unreachable = サーバーに接続できません。対局はサーバーに保存されていて、接続が戻ると再開します。
stale = 対局が先に進んでいたため、その手は指されませんでした。
displaced = アプリは別のタブで開かれています。
play-here = このタブで遊ぶ
storage-full = ブラウザーの保存領域がいっぱいで、対局を保存できません。このまま遊び、履歴から書き出すことはできます。
storage-blocked = ブラウザーの保存領域が使えず、対局を保存できません。このまま遊び、履歴から書き出すことはできます。

## Players

you = あなた
computers =
    { $count ->
        [1] コンピューター
       *[other] コンピューター{ $count }台
    }
computers-at = { $computers }（{ $level }）
level = レベル{ $level }
adaptive = おまかせ
versus = { $us } 対 { $them }
seat-in-team = { $seat }・チーム{ $team }
players = プレイヤー

## Home

new-game = 新しい対局
learn = 遊び方を学ぶ
rules = ルール
no-rules = このゲームにはルールの説明がありません。
history = 履歴
tells = クセ
settings = 設定
in-progress = 対局中
moves-made =
    { $count ->
        [0] 開始前
       *[other] { $count }手まで
    }
delete-game = この対局を削除
delete-question = この対局を削除しますか？
delete-help = この{ $title }の対局は消去されます。負けにはなりません。
delete = 削除
install-advice = Safariは、1週間開かれなかったサイトのデータを消去します。残すには「共有」から「ホーム画面に追加」を選んでください。追加したアプリは空の状態で始まるので、履歴の書き出しと読み込みで対局を移せます。

## A new game

play-with = 相手
with-computer = コンピューター
with-friend = この端末の友だち
with-guest = リンクで招待
strength = コンピューターの強さ
adaptive-help = 「おまかせ」は、あなたが勝つと強くなり、負けると手加減します。
adaptive-partner = 「おまかせ」は全力で協力します。
level-help = レベル1がいちばんやさしい相手です。
seats = 席
sitter-me = 自分
sitter-friend = この端末の友だち
sitter-guest = リンクで招待する友だち
move-to = 別の席に移る
friend-name = 友だちの名前
friend-name-help = 名前を入れると、その人の履歴にも対局が残ります。空のままでもかまいません。
start-game = 対局を始める
open-table = テーブルを開く

## Playing

menu = メニュー
hint = ヒント
board = 盤
log = これまでの手（新しい順）
you-are = あなたは{ $seat }
thinking = 考え中…
mark =
    { $mark ->
        [From] 直前の移動元
        [To] 直前の移動先
        [Selected] 選択中
        [Target] 移動できるマス
        [Refused] 指せなかった手
        [Capture] 駒を取ったマス
       *[Danger] 狙われています
    }
less = 減らす
more = 増やす
markers = 目印
marker = 目印：{ $kind }
clear-markers = 目印をすべて消す
home-saved = ホームへ（対局は保存されます）
type-move = 手を入力する
your-move = あなたの手
type-example = 例：{ $example }
random-move = ランダムに指す
resign = 投了する
resign-question = 投了しますか？
resign-help = 対局は終わり、負けになります。
pass-to = { $name }に渡してください
pass-help = ここからは{ $name }だけが画面を見てください。
i-am = { $name }です
play = 再開
pause = 停止
paused = 一時停止中
steer-first = 方向を押してスタート
steer-on = 方向を押して再開
game-over = ゲームオーバー

## After a game

play-again = もう一局
step = 手数
step-back = 一手戻る
step-on = 一手進む
the-start = 対局の開始時です。
seen-from = 視点
standing =
    { $standing ->
        [won] 勝ち
        [lost] 負け
        [drew] 引き分け
       *[none] 結果なし
    }
scored = 得点率{ $percent }%
badges = ％はコンピューターの読みです。説明は下にあります。
suspect = { $home }・正体は{ $truth }
suspicion = { $guess } { $percent }%

## Tells

your-tells = あなたのクセ
about-tells = クセについてもっと見る
game = ゲーム
tells-found = コンピューターが気づいたこと
tells-needed = まだありません。あと{ $count }局終えると、探し始めます。
tells-none = これまでの{ $count }局に目立つクセはありません。小さなクセが見えるまでには、もっと多くの対局が必要です。
tells-over-time = どれだけ読まれているか
tells-unread = 一局終えると、あなたの秘密がどれだけ当てられたかを表示します。
tells-chart = 棒は古い順に一局ずつで、それ以前の対局だけを手がかりに秘密を当てた割合です。線は当てずっぽうの場合です。

## History

no-games = 終えた対局はまだありません。
older-games = さらに前の対局
export = 書き出す
import = 読み込む
backup-damaged = 壊れていた{ $count }局はバックアップに含まれていません。
backup-too-large = そのファイルは大きすぎて、バックアップではありません。
backup-owner = 多くは{ $name }の対局です。
play-as = { $name }として遊ぶ

## Settings

name = 名前
your-name = お名前は？
your-name-help = テーブルの友だちには、この名前で表示されます。
switch-player = 別の人が遊ぶ
who-plays = 誰が遊びますか？
who-plays-help = 対局とクセは名前ごとに記録されます。
someone-new = 新しい人
own-link = あなた専用のリンク
own-link-help = このリンクを開けば、どのブラウザーでも自分の対局に戻れます。他の人には教えないでください。
language = 言語
look = 外観
automatic = 自動
keys = キー
command =
    { $command ->
        [up] 上
        [down] 下
        [left] 左
        [right] 右
        [pick] 決定
        [cancel] 取り消し
        [mark] 目印
        [hint] ヒント
        [rules] ルール
       *[menu] メニュー
    }
press-key = キーを押してください…
usual-keys = キーを元に戻す

## Joining a table

table = テーブル
join-table = テーブルに参加
join = 参加する
join-help = ホストの画面のコードを入力するか、送られたリンクを貼り付けてください。
code-or-link = コードまたはリンク
bad-code = コードは英数字6文字です。0、1、I、Oは使われません。
other-app = それは別のアプリ用です。リンクをそのまま開いてください。
join-by-radio = Linuxのコンピューターに接続
no-radio = このブラウザーではBluetoothを使えません。AndroidのChromeなら使えます。
host-help = 自分でテーブルを開くには、新しい対局で「リンクで招待」を選びます。
table-taken = { $name }との対局が残っています
table-go-on = その対局を続ける
table-replace = 負けにして新しく始める

## The lobby

invite-join = このリンクを友だちに送るか、読み取ってもらってください。
invite-pair = 同じWi-Fiの友だちに、一人ずつ読み取るか開いてもらいます。相手の画面に出る応答を、読み取るか貼り付けてください。
invite-answer = この応答をホストに読み取ってもらうか、リンクを貼り付けてもらってください。
qr-code = QRコード
table-code = テーブルのコード
local-address = このリンクはこのコンピューターでしか使えません。友だちを招くには、ネットワーク上のアドレスでアプリを開いてください。
paste-answer = 応答を貼り付ける
their-answer = 相手の応答
their-answer-help = 相手の画面に表示されたリンク
answer-passed = 応答は招待のタブに届きました。このタブは閉じてかまいません。招待が別のアプリにある場合は、このリンクをそこに貼り付けてください。
use-webrtc = サーバーなしでWi-Fiでつなぐ
use-websocket = このサーバー経由で招待する
seat-open = 友だちを待っています
swap-with = { $name }（{ $seat }）と入れ替える
safety-codes = 間に第三者がいないことを確かめるには、コードを見比べてください。{ $codes }
same-code = { $name }の画面にも同じコードが出ていますか？
same-code-yes = はい、同じです
same-code-no = いいえ
server-knows = このページのサーバーは、あなたの秘密を知っています。
leave-table = テーブルを離れる
back-to-game = 対局に戻る

## At a table

waiting = 他の人を待っています…
waiting-for = { $name }を待っています…
table-advice = このページを1分閉じるか10分考えると、相手は勝ちを申請できます。先に休憩を申し出てください。
home-open = ホームへ（席はそのままです）
ask-pause = 休憩を申し出る
resign-for-all = あなたの負けとして、全員の対局が終わります。他の人に続けてもらうには、投了せずにテーブルを離れてください。
pause-refused = 休憩は断られました。
table-no-host = テーブルに入れるのを待っています。
agree-pause = 同意する
refuse-pause = 今はしない
play-on = 再開する
substitute = { $name }の代わりにコンピューターが指す
substituted = { $name }が退出したため、その席はコンピューターが引き継ぎます。
claim = 勝ちを申請する
end-game = 対局を終える
end-question = 対局を終えますか？
end-help = あなたの勝ちにはなりません。離れた人や投了した人は、チームごと負けになります。
another-game = もう一局どうですか？
rematch = 再戦
pair-again = つなぎ直す
return = 戻る
table-open = テーブルは開いています。
table-ready = テーブルに全員そろいました。
table-your-move = テーブルであなたの番です。
table-paused = テーブルの対局は休憩中です。
table-ended = テーブルの対局が終わりました。
table-with = { $name }とのテーブル
table-not-begun = 開始前のテーブル
table-giving-up = 投了しました。相手に伝わるのを待っています。
give-up-question = この対局をあきらめますか？
give-up-help = あなたが離れたことが相手に伝わり、負けになります。
give-up = あきらめる
untold-question = まだ相手に伝わっていません
untold-help = 待つのをやめると、相手には離席中とだけ表示され、勝ちを申請できるようになります。
stop-waiting = 待つのをやめる

## A study's participants

participant = あなたは{ $name }です。
consent = 参加に同意します
study-start = 全{ $games }局の{ $number }局目を始める
study-resume = 全{ $games }局の{ $number }局目を続ける
study-over = これで最後の対局です。ありがとうございました。
withdraw = 研究への参加をやめる
withdraw-question = 研究への参加をやめますか？
withdraw-help = あなたの対局と同意の記録はこのサーバーから消去され、リンクは使えなくなります。元には戻せません。
withdraw-yes = 参加をやめて対局を消去する
withdrawn = 参加を取りやめました。対局は消去され、リンクは使えなくなりました。

## A study's researcher

researcher-help = このページは非公開です。このリンクがあれば、全参加者のリンクとデータを見られます。
games-csv = 対局（CSV）
decisions-csv = 着手（CSV）
conditions = 条件
participants = 参加者：{ $count }人中{ $agreed }人が同意
games-of = { $games }局中{ $played }局
agreed = { $date }に同意
not-agreed = 未同意
is-playing = 対局中
has-withdrawn = 参加を撤回
participant-link = この参加者のリンクです。本人にだけ送ってください。
