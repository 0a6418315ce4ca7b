package service

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"math"
	"net/http"
	"slices"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"runner/internal/games/dungeon/atlas"
	"runner/internal/testkit"
	"runner/internal/testkit/browser"
)

func TestEveryRouteIsGated(t *testing.T) {
	t.Parallel()
	settings := testSettings(t)
	settings.Local.Rounds = 100000 // The game must outlast the test.
	player := start(t, settings)
	player.signIn()
	player.awaitExplored(1)
	stranger := visitor{t, player.address, http.DefaultClient}
	for _, path := range []string{"/", "/main.js", "/map", "/game", "/player", "/robots", "/scores", "/events"} {
		if status, _ := stranger.call(http.MethodGet, path, ""); status != http.StatusUnauthorized {
			t.Errorf("GET %s without the cookie: %d", path, status)
		}
	}
	for _, c := range []struct {
		query, body string
		want        int
	}{{"", "", 400}, {"?password=letmeplay", "", 401}, {"", "password=letMePlay", 200}, {"", `{"password":"letMePlay"}`, 200}} {
		if status, _ := stranger.call(http.MethodPost, "/authentication"+c.query, c.body); status != c.want {
			t.Errorf("signing in with %+v: %d", c, status)
		}
	}
	layers := get[atlas.Layers](player.visitor, "/map")
	if layers.MapSize != 15 || len(layers.Gravity) != 900 || len(layers.Types) != 900 || !slices.Contains(layers.Robots, 11) || layers.Types[15*30+15] != 4 {
		t.Errorf("the map is %+v", layers)
	}
	robots := get[struct{ Robots []struct{ Health int } }](player.visitor, "/robots").Robots
	if _, shown := player.call(http.MethodGet, "/player", ""); len(robots) != 5 || robots[0].Health != 10 ||
		string(shown) != `{"player":{"name":"runner","email":"runner@example.com","money":0,"robots":5}}`+"\n" {
		t.Errorf("the robots are %+v, and the player is %s", robots, shown)
	}
}

func TestFigurePageInChromium(t *testing.T) {
	t.Parallel()
	tab, settings := browser.Start(t), testSettings(t)
	settings.Name, settings.Tiles.Robot = "<b>bold</b>", 77
	// The long first round leaves five robots on their stations until the player is started again.
	settings.Local.Rounds, settings.Local.RoundMillis = 100000, 4000
	player := start(t, settings)
	player.signIn()
	player.awaitExplored(1)
	player.stop()
	settings.Local.RoundMillis = 600000
	player = start(t, settings)
	player.signIn()

	tab.RunOnEachPage(keepLatestEvent)
	tab.Open(player.address)
	tab.SignIn("wrong")
	tab.Wait(`document.querySelector("#reason") && !document.querySelector("#map")`)
	tab.SignIn(publicPassword)
	tab.Wait(`document.querySelector("#robots use") && document.querySelector("#robot-count").textContent == "5"`)
	tab.Wait(`document.querySelector("#who").textContent == "<b>bold</b>, playing against the embedded local game"`)
	tab.Wait(`document.querySelectorAll("#legend li").length == 14 && document.querySelector("#money").textContent == "0"`)
	checkLayerOrder(t, tab)
	checkScrollAndZoom(t, tab)
	checkKeysAndPinch(t, tab)

	// The page must follow a player that is restarted, still signed in, and then its rounds.
	player.stop()
	settings.Local.RoundMillis = 40
	start(t, settings)
	tab.Wait(`document.querySelector("#robots use")`)
	const live = `document.querySelector("#round").textContent + [...document.querySelectorAll("#robots use")].map(u => u.outerHTML)`
	browser.Eval[string](tab, `window.before = `+live)
	tab.Wait(`window.before && window.before != ` + live + ` && document.querySelectorAll("#gravity use").length > 100`)
}

func TestThePageShowsCargoRivalsAndScores(t *testing.T) {
	t.Parallel()
	tab, settings := browser.Start(t), testSettings(t)
	settings.Strategy, settings.Local.Rounds, settings.Local.RoundMillis = "prosper", 100000, 100
	player := start(t, settings)
	player.signIn()
	tab.Open(player.address)
	tab.SignIn(publicPassword)
	tab.Wait(`document.querySelector("#laden use") && /\d (coal|iron|gem|gold|platin)/.test(document.querySelector("#robot-list").textContent)`)
	tab.Wait(`document.querySelector("#rivals use") && document.querySelectorAll("#scores li").length == 4`)
	tab.Wait(`+document.querySelector("#score").textContent > 0 &&
		document.querySelector("#scores .own").textContent == "runner" + document.querySelector("#score").textContent`)
}

type box struct{ X, Y, Size float64 }

// middleCell returns where the first planet is in the window. It is a station.
func middleCell(tab *browser.Tab) box {
	return browser.Eval[box](tab, `(m => ({X: m.e + 15 * m.a, Y: m.f + 15 * m.d, Size: m.a}))(document.querySelector("#map").getScreenCTM())`)
}

// checkLayerOrder looks at a cell that has all three tiles. Their drawings are 48 units wide.
func checkLayerOrder(t *testing.T, tab *browser.Tab) {
	cell := middleCell(tab)
	picture, err := png.Decode(bytes.NewReader(tab.Screenshot()))
	must(t, err)
	for _, spot := range []struct {
		what string
		at   image.Point
		is   func(r, g, b uint32) bool
	}{
		{"the green planet", image.Pt(22, 10), func(r, g, b uint32) bool { return g > r+30 && g > b }},
		{"the station's dark disc over the planet", image.Pt(22, 15), func(r, g, b uint32) bool { return r+g+b < 100 }},
		{"the orange robot over both", image.Pt(27, 22), func(r, _, b uint32) bool { return r > 230 && b < 70 }},
	} {
		r, g, b, _ := picture.At(int(cell.X+cell.Size*float64(spot.at.X)/48), int(cell.Y+cell.Size*float64(spot.at.Y)/48)).RGBA()
		if !spot.is(r>>8, g>>8, b>>8) {
			t.Errorf("in place of %s there is the colour %d %d %d", spot.what, r>>8, g>>8, b>>8)
		}
	}
}

func checkScrollAndZoom(t *testing.T, tab *browser.Tab) {
	expect := func(what string, want box) {
		t.Helper()
		testkit.Await(t, fmt.Sprint(what, " to bring the cell to ", want), func() bool {
			got := middleCell(tab)
			return math.Abs(got.X-want.X) < 2 && math.Abs(got.Y-want.Y) < 2 && math.Abs(got.Size-want.Size) < 0.1
		})
	}
	mouse := func(event input.DispatchMouseEventParams) {
		_, err := chromedp.Call(tab.Context, input.DispatchMouseEvent, event)
		must(t, err)
	}
	fitted := middleCell(tab)
	mouse(input.DispatchMouseEventParams{Type: "mouseWheel", X: 500, Y: 400, DeltaX: 30, DeltaY: 60})
	expect("the wheel", box{fitted.X - 30, fitted.Y - 60, fitted.Size})
	tab.Wait(`document.querySelector("#fit").ariaPressed == "false"`)

	mouse(input.DispatchMouseEventParams{Type: "mousePressed", X: 500, Y: 400, Button: "left", ClickCount: 1})
	mouse(input.DispatchMouseEventParams{Type: "mouseMoved", X: 530, Y: 460, Button: "left"})
	mouse(input.DispatchMouseEventParams{Type: "mouseReleased", X: 530, Y: 460, Button: "left"})
	expect("dragging", fitted)

	const control = 2
	mouse(input.DispatchMouseEventParams{Type: "mouseWheel", X: fitted.X, Y: fitted.Y, DeltaX: 1, DeltaY: -100, Modifiers: control})
	expect("zooming about its corner", box{fitted.X, fitted.Y, fitted.Size * 1.3})
	tab.Click("#zoom-out")
	testkit.Await(t, "the button to zoom out", func() bool { return math.Abs(middleCell(tab).Size-fitted.Size) < 0.1 })
	tab.Click("#fit")
	expect("fitting", fitted)
}

func checkKeysAndPinch(t *testing.T, tab *browser.Tab) {
	grows := func(what string, factor float64, gesture func()) {
		t.Helper()
		want := middleCell(tab).Size * factor
		gesture()
		testkit.Await(t, what, func() bool { return math.Abs(middleCell(tab).Size-want) < 0.5 })
	}
	grows("+ to zoom while the map has no focus", 1.3, func() { tab.Type("+") })
	tab.AsPhone(400, 800, 800)
	tab.Wait(`document.querySelector("#robot-list").clientHeight > 0`)
	grows("a pinch to zoom the map", 2, func() {
		tab.Stroke([]browser.Point{{X: 150, Y: 300}, {X: 250, Y: 300}}, []browser.Point{{X: 100, Y: 300}, {X: 300, Y: 300}})
	})
	if scale := browser.Eval[float64](tab, "visualViewport.scale"); scale != 1 {
		t.Errorf("the pinch zoomed the page by %v", scale)
	}

	const robotInView = `(box => box.left >= 0 && box.right <= innerWidth)(document.querySelector("#robots use").getBoundingClientRect())`
	tab.Run(`document.querySelector("#viewport").scrollTo(0, 0)`)
	tab.Wait("!" + robotInView)
	tab.Run(`latest.target.dispatchEvent(new MessageEvent("message", {data: latest.data.replace(JSON.parse(latest.data).game.id, "the next game")}))`)
	tab.Wait(robotInView)
}

// keepLatestEvent lets a test repeat the page's latest event with a change.
const keepLatestEvent = `EventSource = class extends EventSource {
	constructor(address) { super(address); this.addEventListener("message", event => window.latest = event) }
}`
