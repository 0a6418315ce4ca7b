package browser

import (
	"fmt"
	"image/color"
	"io"
	"math"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"runner/internal/device"
	"runner/internal/device/inject"
	"runner/internal/testkit"
	"runner/runner/board"
	"runner/runner/gesture"
)

func TestMain(m *testing.M) { testkit.RunApart(m) }

// recorder is a page that lists the events that it gets, with their places as parts of the screen.
const recorder = `<body style="margin:0;height:100vh;touch-action:none;background:#0a0">A page<script>
const seen = [];
for (const kind of ["pointerdown", "pointerup", "click", "keydown"])
	addEventListener(kind, e => (kind != "click" || e.clientX > visualViewport.width * 0.8) && seen.push([kind, e.key ?? e.pointerType + e.button, (e.clientX / visualViewport.width || 0).toFixed(2),
		(e.clientY / visualViewport.height || 0).toFixed(2), e.isTrusted].join(" ")) && e.key == "Enter" && fetch("/told", {method: "POST", body: seen.join("\n")}));
addEventListener("contextmenu", e => e.preventDefault());
</script>`

const fitsAPhone = `<meta name="viewport" content="width=device-width">`

type site struct {
	*httptest.Server
	mutex sync.Mutex
	told  []string
}

func serve(t *testing.T, pages map[string]string) *site {
	t.Helper()
	testkit.Program(t, "chromium")
	s := &site{}
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if body, _ := io.ReadAll(r.Body); r.URL.Path == "/told" {
			s.mutex.Lock()
			defer s.mutex.Unlock()
			s.told = append(s.told, string(body))
		}
		fmt.Fprint(w, "<!doctype html>", pages[r.URL.Path])
	}))
	t.Cleanup(s.Close)
	return s
}

// next waits for what a page sends to /told.
func (s *site) next(t *testing.T) string {
	t.Helper()
	var told []string
	testkit.Await(t, "the page to tell something", func() bool {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		told = s.told
		s.told = told[min(1, len(told)):]
		return len(told) > 0
	})
	return told[0]
}

func phone(t *testing.T, address string) Options {
	t.Helper()
	return Options{URL: address, Profile: strings.ReplaceAll(t.Name(), "/", "-"), Width: 400, Height: 600, LongPress: 600 * time.Millisecond}
}

func open(t *testing.T, options Options) *Page {
	t.Helper()
	page, err := Open(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	return page
}

func finish(t *testing.T, page *Page) {
	t.Helper()
	if err := page.Close(); err != nil {
		t.Error(err)
	}
}

func do(t *testing.T, page *Page, actions ...device.Action) {
	t.Helper()
	for _, action := range actions {
		if err := inject.Toucher(page).Do(t.Context(), action); err != nil {
			t.Fatal(err)
		}
	}
}

// shows waits until the middle of the screen has a colour.
func shows(t *testing.T, page *Page, want color.RGBA) {
	t.Helper()
	var got color.RGBA
	for start := time.Now(); got != want; {
		picture, err := page.Screenshot(t.Context())
		if err != nil || time.Since(start) > 2*time.Minute {
			t.Fatalf("the page shows %v, and not %v: %v", got, want, err)
		}
		size := picture.Rect.Size()
		if got = picture.RGBAAt(size.X/2, size.Y/2); math.Abs(float64(size.X)/float64(size.Y)-400.0/600) > 0.01 {
			t.Fatalf("the picture has %v pixels", size)
		}
	}
}

var green, red, blue = color.RGBA{G: 0xaa, A: 255}, color.RGBA{R: 0xaa, A: 255}, color.RGBA{B: 0xaa, A: 255}

func TestEventsArriveWhereThePictureShowsThem(t *testing.T) {
	s := serve(t, map[string]string{"/phone": fitsAPhone + recorder, "/wide": recorder})
	for _, c := range []struct{ path, first, long string }{{"/phone", "touch0", "touch0"}, {"/wide", "touch0", "touch0"}, {"/wide", "mouse0", "mouse2"}} {
		options := phone(t, s.URL+c.path)
		options.Mouse = c.first == "mouse0"
		page := open(t, options)
		shows(t, page, green)
		do(t, page,
			device.Action{Kind: gesture.Click, At: board.Point{X: 0.9, Y: 0.8}},
			device.Action{Kind: gesture.LongClick, At: board.Point{X: 0.1, Y: 0.2}},
			device.Action{Kind: gesture.Drag, At: board.Point{X: 0.2, Y: 0.3}, Via: []board.Point{{X: 0.7, Y: 0.3}}, To: board.Point{X: 0.7, Y: 0.6}},
			device.Action{Kind: gesture.Key, Key: "left"}, device.Action{Kind: gesture.Key, Key: "A"}, device.Action{Kind: gesture.Key, Key: "enter"},
		)
		var want []string
		for _, event := range []string{
			"pointerdown " + c.first + " 0.90 0.80", "pointerup " + c.first + " 0.90 0.80", "click " + c.first + " 0.90 0.80",
			"pointerdown " + c.long + " 0.10 0.20", "pointerup " + c.long + " 0.10 0.20",
			"pointerdown " + c.first + " 0.20 0.30", "pointerup " + c.first + " 0.70 0.60", "keydown ArrowLeft 0.00 0.00", "keydown A 0.00 0.00", "keydown Enter 0.00 0.00",
		} {
			want = append(want, event+" true")
		}
		if got := strings.Split(s.next(t), "\n"); !slices.Equal(got, want) {
			t.Errorf("%v got\n%s", c, strings.Join(got, "\n"))
		}
		finish(t, page)
	}
}

func TestItFollowsLinksAndTabsAndAgreesToNoDialog(t *testing.T) {
	page := func(colour, onClick string) string {
		return fitsAPhone + `<body style="margin:0"><div style="height:100vh;background:` + colour + `" onclick="` + onClick + `">A page</div>`
	}
	s := serve(t, map[string]string{
		"/":       page("#0a0", `alert('hello'); fetch('/told', {method: 'POST', body: confirm('Buy it?')}).then(() => location = '/second')`),
		"/second": page("#a00", `window.open('/third')`),
		"/third":  page("#00a", `window.close()`),
	})
	browser := open(t, phone(t, s.URL))
	defer finish(t, browser)
	for _, colour := range []color.RGBA{green, red, blue} {
		shows(t, browser, colour)
		do(t, browser, device.Action{Kind: gesture.Click, At: board.Point{X: 0.5, Y: 0.5}})
	}
	shows(t, browser, red)
	if answer := s.next(t); answer != "false" {
		t.Errorf("the question was answered with %s", answer)
	}
}

func TestASignInOutlastsTheBrowser(t *testing.T) {
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	s := serve(t, map[string]string{"/": `<body style="background:#0a0">A page<script>
		fetch("/told", {method: "POST", body: document.cookie + "," + localStorage.who}); document.cookie = "id=7"; localStorage.who = "me"</script>`})
	for _, want := range []string{",undefined", "id=7,me"} {
		camera, toucher := open(t, phone(t, s.URL)), open(t, phone(t, s.URL))
		finish(t, toucher)
		shows(t, camera, green)
		if got := s.next(t); got != want {
			t.Errorf("the page found %q, and not %q", got, want)
		}
		finish(t, camera)
	}
}

func TestWhatIsMissingIsNamed(t *testing.T) {
	s := serve(t, nil)
	s.Close()
	if _, err := Open(t.Context(), phone(t, s.URL+"/daily?key=hush")); err == nil || !strings.HasSuffix(err.Error(), "/daily does not load: connection refused") {
		t.Errorf("with no server: %v", err)
	}
	t.Setenv("DISPLAY", "")
	t.Setenv("WAYLAND_DISPLAY", "")
	if err := HandOver(t.Context(), phone(t, s.URL)); err == nil || !strings.Contains(err.Error(), "no display") {
		t.Errorf("with no display: %v", err)
	}
	t.Setenv("PATH", t.TempDir())
	if _, err := Open(t.Context(), phone(t, s.URL)); err == nil || !strings.Contains(err.Error(), "install the package chromium") {
		t.Errorf("with no browser: %v", err)
	}
}
