package browser

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"runner/internal/testkit"
)

// flaws lists what a page cuts off, writes too small, or writes in nearly the colour of its ground.
const flaws = `(() => {
	const pen = new OffscreenCanvas(1, 1).getContext("2d", {willReadFrequently: true});
	const light = colours => {
		for (const colour of colours) { pen.fillStyle = colour; pen.fillRect(0, 0, 1, 1) }
		const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data].map(v => (v / 255) ** 2.2);
		return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
	};
	const grounds = e => e ? [...grounds(e.parentElement), getComputedStyle(e).backgroundColor] : ["white"];
	const found = document.documentElement.scrollWidth > screen.width ? ["the page scrolls sideways"] : [];
	if (matchMedia("(prefers-color-scheme: dark)").matches && light(grounds(document.body)) > 0.2) found.push("the page stays light");
	for (const e of document.body.querySelectorAll("*")) {
		if (!e.checkVisibility()) continue;
		const style = getComputedStyle(e), name = e.outerHTML.slice(0, 70), box = e.getBoundingClientRect();
		if (style.overflowY != "visible" && e.scrollHeight > e.clientHeight + 1 || box.top + scrollY < 0 || box.left < 0 || box.right > screen.width + 1) found.push("cut off: " + name);
		if (e.closest("[aria-disabled=true], [inert], #marks") || ![...e.childNodes].some(n => n.nodeType == 3 && n.data.trim())) continue;
		const contrast = light([...grounds(e), style.color]) / light(grounds(e));
		if (Math.max(contrast, 1 / contrast) < 4.5) found.push("faint: " + name);
		if (parseFloat(style.fontSize) < 12) found.push("tiny: " + name);
	}
	return found;
})()`

// CheckLooks fails the test if the page is hard to read on a phone or a desktop, in light or in dark mode. It leaves a
// light desktop behind. With RUNNER_SCREENSHOTS set to a folder, it saves a picture of each there.
func (tab *Tab) CheckLooks(name string) {
	tab.t.Helper()
	for _, size := range [][2]int64{{360, 740}, {1280, 800}} {
		tab.Do(chromedp.EmulateViewport(size[0], size[1], func(metrics *emulation.SetDeviceMetricsOverrideParams, touch *emulation.SetTouchEmulationEnabledParams) {
			metrics.ScreenWidth, metrics.ScreenHeight, metrics.Mobile, touch.Enabled = size[0], size[1], size[0] < size[1], size[0] < size[1]
		}))
		for _, scheme := range []string{"dark", "light"} {
			media := emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}}
			if _, err := chromedp.Call(tab.Context, emulation.SetEmulatedMedia, media); err != nil {
				tab.t.Fatal(err)
			}
			look := fmt.Sprintf("%s-%d-%s", name, size[0], scheme)
			// The page learns of its size and scheme a little later, and its scripts may then move things.
			tab.Wait(fmt.Sprintf(`screen.width == %d && (innerWidth < innerHeight) == %t && matchMedia("(prefers-color-scheme: %s)").matches`, size[0], size[0] < size[1], scheme))
			var found []string
			if !testkit.Within(patience, func() bool { found = Eval[[]string](tab, flaws); return len(found) == 0 }) {
				tab.t.Fatalf("%s: %q", look, found)
			}
			if folder := os.Getenv("RUNNER_SCREENSHOTS"); folder != "" {
				if err := os.WriteFile(filepath.Join(folder, look+".png"), run(tab, chromedp.FullScreenshot(100)), 0o600); err != nil {
					tab.t.Error(err)
				}
			}
		}
	}
}
