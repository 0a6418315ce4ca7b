// Package browser drives a headless Chromium for tests of runner's pages.
package browser

import (
	"context"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"runner/internal/testkit"
)

const (
	lifetime = 8 * time.Minute
	patience = 2 * time.Minute
)

// Tab is one page of a browser that ends with the test. Its methods fail the test on any error.
type Tab struct {
	t testing.TB
	// Context is for calling chromedp directly.
	Context context.Context
}

// shared is the Chromium of a package whose TestMain has called Share.
var shared struct {
	sync.Mutex
	wanted  bool
	browser context.Context
	stop    func()
}

// Share has all of a package's tests use one Chromium, each with cookies of its own. It returns what ends that.
func Share() (stop func()) {
	shared.wanted, shared.stop = true, func() {}
	return func() { shared.stop() }
}

func launch(t testing.TB) (browser context.Context, stop func()) {
	t.Helper()
	ctx, stopBrowser := chromedp.NewExecAllocator(context.Background(), append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(testkit.Program(t, "chromium")),
		chromedp.DisableGPU,
		chromedp.WSURLReadTimeout(patience),
		chromedp.Flag("disable-features", "Translate,InitialWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup"), // They cost each window a process.
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"),
	)...)
	ctx, closeTab := chromedp.NewContext(ctx)
	return ctx, func() {
		closeTab()
		stopBrowser()
	}
}

// Start opens a tab with a new profile, or skips the test when Chromium is not installed.
func Start(t testing.TB) *Tab {
	t.Helper()
	if !shared.wanted {
		ctx, stop := launch(t)
		return newTab(t, ctx, stop)
	}
	shared.Lock()
	defer shared.Unlock()
	if shared.browser == nil {
		shared.browser, shared.stop = launch(t)
		(&Tab{t, shared.browser}).Do()
	}
	ctx, closeTab := chromedp.NewContext(shared.browser, chromedp.WithNewBrowserContext())
	return newTab(t, ctx, closeTab)
}

// Another opens a second tab with the same cookies.
func (tab *Tab) Another() *Tab {
	tab.t.Helper()
	ctx, closeTab := chromedp.NewContext(tab.Context)
	return newTab(tab.t, ctx, closeTab)
}

func newTab(t testing.TB, ctx context.Context, stop func()) *Tab { //nolint:revive // a test's helper takes the test first
	t.Helper()
	t.Cleanup(stop)
	// The first action attaches the tab, which must outlast the time limit: one that stopped reading would block the others.
	(&Tab{t, ctx}).Do(chromedp.EmulateViewport(1280, 800))
	ctx, stopClock := context.WithTimeout(ctx, lifetime)
	t.Cleanup(stopClock)
	return &Tab{t, ctx}
}

// Do runs chromedp actions.
func (tab *Tab) Do(actions ...chromedp.Action[chromedp.Void]) {
	tab.t.Helper()
	if err := chromedp.Do(tab.Context, actions...); err != nil {
		tab.t.Fatalf("in the browser: %v", err)
	}
}

// Open loads a page.
func (tab *Tab) Open(address string) {
	tab.t.Helper()
	tab.Do(chromedp.Navigate(address))
}

// Click waits for the element that a CSS selector names, and clicks it with the mouse.
func (tab *Tab) Click(selector string) {
	tab.t.Helper()
	tab.awaitIdle(selector)
	tab.onElement(chromedp.Click(chromedp.CSS(selector)))
}

// Upload gives a file to the input that a CSS selector names.
func (tab *Tab) Upload(selector, path string) {
	tab.t.Helper()
	tab.onElement(chromedp.SetUploadFiles(chromedp.CSS(selector), []string{path}))
}

func (tab *Tab) onElement(action chromedp.Action[chromedp.Void]) {
	tab.t.Helper()
	tab.whileLoading(func() error { return chromedp.Do(tab.Context, action) })
}

// whileLoading tries again when a node's number has lapsed, as all do while a page loads. That happens before any input is sent.
func (tab *Tab) whileLoading(try func() error) {
	tab.t.Helper()
	var err error
	testkit.Within(patience, func() bool {
		err = try()
		return err == nil || !strings.Contains(err.Error(), "with given id")
	})
	if err != nil {
		tab.t.Fatalf("in the browser: %v", err)
	}
}

// awaitIdle waits until an element is there and takes a press. The answer to a button's last press can come later than its effect.
func (tab *Tab) awaitIdle(selector string) {
	tab.t.Helper()
	tab.Wait(fmt.Sprintf("document.querySelector(%q)?.ariaBusy === null", selector))
}

// SignIn fills in and sends the sign-in page of package web.
func (tab *Tab) SignIn(password string) {
	tab.t.Helper()
	tab.Wait(`document.readyState === "complete" && document.querySelector("#password")`)
	tab.onElement(chromedp.SendKeys(chromedp.CSS("#password"), password))
	tab.whileLoading(func() error {
		_, err := chromedp.RunResponse(tab.Context, chromedp.Click(chromedp.CSS("#sign-in button")))
		return err
	})
}

// Wait returns once a JavaScript expression is true. It goes on across page loads.
func (tab *Tab) Wait(condition string) {
	tab.t.Helper()
	var err error
	if !testkit.Within(patience, func() (holds bool) {
		holds, err = chromedp.Run(tab.Context, chromedp.Evaluate[bool]("Boolean("+condition+")"))
		return holds
	}) {
		tab.t.Fatalf("%s never came true (%v); the page reads:\n%s", condition, err, Eval[string](tab, "document.body.innerText"))
	}
}

// Reads returns once the element that a CSS selector names visibly holds a text.
func (tab *Tab) Reads(selector, text string) {
	tab.t.Helper()
	tab.Wait(fmt.Sprintf("[...document.querySelectorAll(%q)].some(e => e.checkVisibility() && e.innerText.includes(%q))", selector, text))
}

// Run runs JavaScript statements.
func (tab *Tab) Run(statements string) {
	tab.t.Helper()
	Eval[bool](tab, "(async () => {"+statements+"; return true })()")
}

// RunOnEachPage runs JavaScript before the scripts of each page that is loaded from now on.
func (tab *Tab) RunOnEachPage(statements string) {
	tab.t.Helper()
	if _, err := chromedp.Call(tab.Context, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: statements}); err != nil {
		tab.t.Fatalf("in the browser: %v", err)
	}
}

// Screenshot returns a PNG of what the window shows.
func (tab *Tab) Screenshot() []byte {
	tab.t.Helper()
	return run(tab, chromedp.CaptureScreenshot())
}

// Eval returns the value of a JavaScript expression, or of the promise that it gives.
func Eval[T any](tab *Tab, expression string) T {
	tab.t.Helper()
	return run(tab, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}

func run[T any](tab *Tab, action chromedp.Action[T]) T {
	tab.t.Helper()
	value, err := chromedp.Run(tab.Context, action)
	if err != nil {
		tab.t.Fatalf("in the browser: %v", err)
	}
	return value
}
