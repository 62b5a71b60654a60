package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"
)

var screenshots = flag.String("screenshots", "", "save the pages as PNG files in this folder")

// The sizes of the two screens, in CSS pixels.
const (
	deskWidth, deskHeight   = 1100, 640
	phoneWidth, phoneHeight = 390, 760
	narrowestPhone          = 320
)

// A browser is one tab of a real Chromium, on one site.
type browser struct {
	*testing.T
	ctx           context.Context
	site          string
	hasScriptsOff bool
}

func findChromium(t *testing.T) string {
	for _, name := range []string{os.Getenv("CHROMIUM"), "chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	require.Empty(t, os.Getenv("CI"), "under CI a skipped test is a failure, and there is no chromium on PATH")
	t.Skip("there is no chromium on PATH, or named in CHROMIUM")
	return ""
}

// chromium is the one browser that all tests share. It starts when the first needs it.
var chromium struct {
	once sync.Once
	ctx  context.Context
	stop context.CancelFunc
	err  error
}

// unseenFeatures start processes for the browser's own toolbar in every window, or ahead of need.
const unseenFeatures = "Translate,BlinkGenPropertyTrees,SpareRendererForSitePerProcess,WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,WebUIReloadButton"

func startChromium(path string) {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
		chromedp.WSURLReadTimeout(2*time.Minute), chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
		chromedp.Flag("disable-features", unseenFeatures))
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	chromium.ctx, _ = chromedp.NewContext(allocator) // which ends with the allocator
	chromium.stop, chromium.err = stop, chromedp.Do(chromium.ctx)
}

func closeChromium() {
	if chromium.stop != nil {
		chromium.stop()
	}
}

// newBrowser opens a window that shares no cookies and no storage with any other test's.
func newBrowser(t *testing.T, server *process) *browser {
	path := findChromium(t)
	chromium.once.Do(func() { startChromium(path) })
	require.NoError(t, chromium.err)
	ctx, cancel := context.WithTimeout(chromium.ctx, 5*time.Minute)
	t.Cleanup(cancel)
	return (&browser{T: t, ctx: ctx, site: server.address}).newTab(chromedp.WithNewBrowserContext())
}

func (b *browser) newTab(options ...chromedp.ContextOption) *browser {
	ctx, cancel := chromedp.NewContext(b.ctx, options...)
	b.Cleanup(cancel)
	tab := &browser{T: b.T, ctx: ctx, site: b.site}
	tab.do(chromedp.EmulateViewport(deskWidth, deskHeight))
	return tab
}

func (b *browser) turnScriptsOff() {
	_, err := chromedp.Call(b.ctx, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
	require.NoError(b, err)
	b.hasScriptsOff = true
}

func (b *browser) comeToFront() {
	_, err := chromedp.Call(b.ctx, page.BringToFront, struct{}{})
	require.NoError(b, err)
}

func (b *browser) do(actions ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	require.NoError(b, chromedp.Do(b.ctx, actions...))
}

func evaluate[T any](b *browser, format string, args ...any) T {
	b.Helper()
	result, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](fmt.Sprintf(format, args...)))
	require.NoError(b, err)
	return result
}

// await waits until a JavaScript expression holds. It outlasts a reload, during which nothing can be evaluated.
func (b *browser) await(format string, args ...any) {
	b.Helper()
	expression := "Boolean(" + fmt.Sprintf(format, args...) + ")"
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(10 * time.Millisecond) {
		holds, err := chromedp.Run(b.ctx, chromedp.Evaluate[bool](expression))
		if holds {
			return
		}
		if time.Now().After(deadline) {
			b.Fatalf("it never held: %s (%v)\n%s", expression, err, b.text("main"))
		}
	}
}

// load does something that loads a page, with an HTTP status.
func (b *browser) load(status int, action chromedp.Action[chromedp.Void]) {
	b.Helper()
	resp, err := chromedp.RunResponse(b.ctx, action)
	require.NoError(b, err)
	require.NotNil(b, resp, "no page was loaded")
	require.EqualValues(b, status, resp.Status, b.text("body"))
	b.await(`document.activeElement !== document.body || !document.querySelector("[autofocus]") || location.hash`)
}

func (b *browser) open(path string) { b.Helper(); b.load(200, chromedp.Navigate(b.site+path)) }

// reloadUntil is for what the server does in the background.
func (b *browser) reloadUntil(selector, text string) {
	b.Helper()
	for deadline := time.Now().Add(time.Minute); !strings.Contains(b.text(selector), text); time.Sleep(100 * time.Millisecond) {
		require.True(b, time.Now().Before(deadline), "%s never showed %q:\n%s", selector, text, b.text("main"))
		b.load(200, chromedp.Reload())
	}
}

// glance waits as a person would, for pages.js ignores a button that has only just appeared.
func (b *browser) glance() {
	b.Helper()
	if b.hasScriptsOff {
		return
	}
	b.await(`performance.now() - Math.max(pageAppeared, cardAppeared) > glance`)
}

// pointAt returns the click on an element, which must be there.
func (b *browser) pointAt(selector string) chromedp.Action[chromedp.Void] {
	b.Helper()
	require.NotEmpty(b, b.texts(selector), "there is no %s in:\n%s", selector, b.text("main"))
	if evaluate[bool](b, `document.querySelector(%q).form?.method === "post"`, selector) {
		b.glance()
	}
	centre := evaluate[[]float64](b, `(e => { e.scrollIntoView({block: "center"}); const r = e.getClientRects()[0]; return [r.x + r.width/2, r.y + r.height/2] })
		(document.querySelector(%q))`, selector)
	return chromedp.MouseClickXY(centre[0], centre[1])
}

// follow clicks on what leads to another page, and click on what does not.
func (b *browser) follow(selector string) { b.Helper(); b.load(200, b.pointAt(selector)) }
func (b *browser) click(selector string)  { b.Helper(); b.do(b.pointAt(selector)) }

// press types wherever the focus is, and enter ends with the key that sends a form.
func (b *browser) press(keys string) { b.Helper(); b.do(chromedp.KeyEvent(keys)) }
func (b *browser) enter(keys string) { b.Helper(); b.load(200, chromedp.KeyEvent(keys+"\r")) }

// tabTo presses Tab until an element has the focus.
func (b *browser) tabTo(selector string) {
	b.Helper()
	for stops := 0; !evaluate[bool](b, `document.activeElement.matches(%q)`, selector); stops++ {
		require.Less(b, stops, 60, "the keyboard does not reach %s", selector)
		b.press("\t")
	}
}

// texts returns what a person sees in each element that a selector finds, with single spaces.
func (b *browser) texts(selector string) []string {
	b.Helper()
	return evaluate[[]string](b, `[...document.querySelectorAll(%q)].map(e => e.innerText.replace(/\s+/g, " ").trim())`, selector)
}

func (b *browser) text(selector string) string {
	b.Helper()
	return strings.Join(b.texts(selector), "\n")
}

// shows waits until an element has some text.
func (b *browser) shows(selector, text string) {
	b.Helper()
	b.await(`[...document.querySelectorAll(%q)].some(e => e.innerText.replace(/\s+/g, " ").includes(%q))`, selector, text)
}

// download clicks on a button, and returns the path of the file that the browser saves.
func (b *browser) download(selector, name string) string {
	b.Helper()
	dir := b.TempDir()
	_, err := chromedp.CallBrowser(b.ctx, cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{
		Behavior: "allow", DownloadPath: dir, BrowserContextID: chromedp.FromContext(b.ctx).BrowserContextID,
	})
	require.NoError(b, err)
	b.click(selector)
	path := filepath.Join(dir, name)
	require.Eventually(b, func() bool { saved, err := os.Stat(path); return err == nil && saved.Size() > 0 }, time.Minute, 10*time.Millisecond)
	return path
}

// cutOff lists the text and controls that reach past the screen's edge.
const cutOff = `[...document.querySelectorAll("header a, main :is(td, h1, h2, h3, p, a, button, input, textarea)")]
	.filter(e => e.getBoundingClientRect().right > document.documentElement.clientWidth + 1).map(e => e.outerHTML)`

// brokenWords lists the words of a table that run over two lines. A hyphen may end one.
const brokenWords = `{
	const texts = document.createTreeWalker(document.querySelector("main table"), NodeFilter.SHOW_TEXT), range = document.createRange(), broken = [];
	while (texts.nextNode()) for (const word of texts.currentNode.data.matchAll(/\w+/g)) {
		range.setStart(texts.currentNode, word.index);
		range.setEnd(texts.currentNode, word.index + word[0].length);
		if (range.getClientRects().length > 1) broken.push(word[0]);
	}
	broken
}`

// faint lists the text whose contrast with its background is below 4.5, which is what WCAG asks for.
const faint = `{
	const channels = colour => colour.match(/[\d.]+/g).map(Number);
	const linear = value => value <= 10 ? value / 3294 : (value / 269 + 0.0521) ** 2.4;
	const luminance = ([r, g, b]) => 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b) + 0.05;
	const background = e => (own => own[3] === 0 ? background(e.parentElement) : own)(channels(getComputedStyle(e).backgroundColor));
	const contrast = e => (ratio => Math.max(ratio, 1 / ratio))(luminance(channels(getComputedStyle(e).color)) / luminance(background(e)));
	const hasText = e => [...e.childNodes].some(node => node.nodeType === Node.TEXT_NODE && node.data.trim());
	[...document.querySelectorAll("body *")].filter(e => hasText(e) && e.checkVisibility() && contrast(e) < 4.5).map(e => e.outerHTML)
}`

// look checks that the page can be read on a phone in the dark, and at a desk in the light.
func (b *browser) look(name string) {
	b.Helper()
	for _, screen := range []struct {
		suffix, scheme string
		width, height  int64
	}{{"-phone", "dark", phoneWidth, phoneHeight}, {"", "light", deskWidth, deskHeight}} {
		b.do(chromedp.EmulateViewport(screen.width, screen.height))
		scheme := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: screen.scheme}}
		_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: scheme})
		require.NoError(b, err)
		if *screenshots != "" {
			png, err := chromedp.Run(b.ctx, chromedp.FullScreenshot(100))
			require.NoError(b, err)
			require.NoError(b, os.WriteFile(filepath.Join(*screenshots, name+screen.suffix+".png"), png, 0o644))
		}
		require.Empty(b, evaluate[[]string](b, "%s", cutOff), name+screen.suffix)
		require.Empty(b, evaluate[[]string](b, "%s", faint), name+screen.suffix)
	}
}
