package main

import (
	"context"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"
)

var screenshots = flag.String("screenshots", "", "save the pages as PNG files in this folder")

type browser struct {
	*testing.T
	ctx context.Context
}

func newBrowser(t *testing.T) *browser {
	var program string
	for _, name := range []string{os.Getenv("CHROMIUM"), "chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil && program == "" {
			program = path
		}
	}
	if program == "" {
		require.Empty(t, os.Getenv("CI"), "under CI a skipped test is a failure, and there is no chromium on PATH")
		t.Skip("there is no chromium on PATH, or named in CHROMIUM")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(program), chromedp.WindowSize(1100, 640), chromedp.DisableGPU,
		chromedp.WSURLReadTimeout(2*time.Minute), chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	ctx, cancel := context.WithTimeout(context.Background(), 4*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	b := &browser{t, ctx}
	require.NoError(t, chromedp.Do(ctx))
	return b
}

// load does something that loads a page.
func (b *browser) load(action chromedp.Action[chromedp.Void]) {
	b.Helper()
	resp, err := chromedp.RunResponse(b.ctx, action)
	require.NoError(b, err)
	require.EqualValues(b, 200, resp.Status)
}

func (b *browser) open(address string) { b.Helper(); b.load(chromedp.Navigate(address)) }
func (b *browser) click(selector string) {
	b.Helper()
	b.load(chromedp.Click(chromedp.CSS(selector)))
}

// texts returns what a person sees in each element that a selector finds.
func (b *browser) texts(selector string) (texts []string) {
	b.Helper()
	texts, err := chromedp.Run(b.ctx, chromedp.Evaluate[[]string]("[...document.querySelectorAll(`"+selector+"`)].map(e => e.innerText)"))
	require.NoError(b, err)
	return texts
}

func (b *browser) screenshot(name string) {
	if *screenshots != "" {
		png, err := chromedp.Run(b.ctx, chromedp.FullScreenshot(100))
		require.NoError(b, err)
		require.NoError(b, os.WriteFile(filepath.Join(*screenshots, name+".png"), png, 0o644))
	}
}

func TestPagesInABrowser(t *testing.T) {
	b, s := newBrowser(t), newShop(t)
	s.loadSamples()
	_, hookURL := s.receiver()
	p := s.serve("-webhook", hookURL)

	b.open(p.address)
	b.load(chromedp.SendKeys(chromedp.CSS("input[name=q]"), "WK-018B5032\r"))
	require.Len(t, b.texts(".product"), 1)
	rows := b.texts(".product tbody tr")
	require.Len(t, rows, 4)
	require.Regexp(t, `(?s)^webparts best.*59\.95 USD.*43%.*10\+.* old.*probable.*prefix`, rows[0])
	require.Contains(t, b.texts("#hidden")[0], "1 remanufactured hidden")

	b.click("#hidden a")
	require.Len(t, b.texts(".product"), 2)
	require.Contains(t, b.texts("main")[0], "35.00 USD", "the core charge")
	b.screenshot("search")
	b.click(".product h2 a")
	require.Len(t, b.texts(".product"), 1)

	b.click(`nav a[href="/review"]`)
	b.screenshot("review")
	pairs, products := len(b.texts(".pair")), value[int](s, `SELECT count(*) FROM products`)
	b.click(`.pair button[value=same]`)
	require.Len(t, b.texts(".pair"), pairs-1)
	s.eventually("the merge", func() bool { return value[int](s, `SELECT count(*) FROM products`) == products-1 })
	b.click(`#decisions button`)
	s.eventually("the undo", func() bool { return value[int](s, `SELECT count(*) FROM products`) == products })

	s.fail(3, "load", "-supplier", "rheinteile", s.write("empty.csv", ""))
	b.click(`nav a[href="/"]`)
	require.Contains(t, b.texts(".notice")[0], "off sale")
	b.click(".notice a")
	require.Contains(t, b.texts(".hold")[0], "the feed is empty")
	require.Contains(t, b.texts("#channels")[0], "webhook")
	b.screenshot("feeds")
	b.click(".hold button[formaction]")
	require.Contains(t, b.texts(".hold")[0], "STILL ON SALE")
}

func TestSupplierTextStaysText(t *testing.T) {
	b, s := newBrowser(t), newShop(t)
	const markup = `<img src=x><b>bold</b>`
	s.run("load", "-supplier", "<i>a</i>", s.write("a.csv", "sku,brand,mpn,title,url\n1&x=<u>,"+markup+",K100,"+markup+",javascript:void(0)\n<u>,too few\n"))
	s.load("b", "sku,brand,mpn,title\n1,Other,K100,"+markup+"\n")
	p := s.serve()
	for _, path := range []string{"/?q=K100", "/review", "/feeds", "/runs/1", "/?q=<u>K100"} {
		b.open(p.address + path)
		require.Empty(t, b.texts(`img, b, i, u, a[href^=javascript]`), path)
	}
	b.open(p.address + "/review")
	require.Contains(t, b.texts(".pair")[0], markup)
	b.click(`.pair button[value=different]`)
	require.Equal(t, "1&x=<u>", value[string](s, `SELECT sku_a FROM decisions`))
}
