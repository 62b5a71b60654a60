package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"text/tabwriter"
)

// A stop of the tour is a page, some text that shows it to be ready, and what to do there.
type stop struct{ path, ready, advice string }

var tour = []stop{
	{"/?q=WK-018B5032", "rheinteile", "one part at four suppliers"},
	{"/?q=JTC1244", "bulkline", "open the product, for its breaks, warehouses and replacement"},
	{"/review", "would merge", "accept the rules for four sellers' codes, then search for 884-08-910"},
	{"/order", "Paste it", `paste the lines "60 x BKR6E-11" and "18B5032, 2"`},
	{"/reports", "since the baseline", "download the comparison, and trailshop's price rise"},
	{"/feeds", "off sale", "settle depot's feed, which came cut short"},
}

// fillPages takes a baseline, and then has one supplier raise a price and another send a broken file.
func (w *world) fillPages(ctx context.Context, site string) error {
	if err := awaitPage(ctx, site+"/feeds", "Nothing is wrong"); err != nil {
		return err
	}
	if err := post(ctx, site+"/api/baseline"); err != nil {
		return err
	}
	const rowsLeft = 20
	err := errors.Join(
		w.rewrite("trailshop.csv", func(file []byte) []byte { return bytes.Replace(file, []byte("122.40"), []byte("131.90"), 1) }),
		w.rewrite("depot.csv", func(file []byte) []byte { return bytes.Join(bytes.SplitAfter(file, []byte("\n"))[:1+rowsLeft], nil) }),
		post(ctx, site+"/api/loads?kind=full&supplier=trailshop"),
		post(ctx, site+"/api/loads?kind=full&supplier=depot"),
	)
	if err != nil {
		return err
	}
	if err := awaitPage(ctx, site+"/api/changes", "price up"); err != nil {
		return err
	}
	for _, s := range tour {
		if err := awaitPage(ctx, site+s.path, s.ready); err != nil {
			return err
		}
	}
	return nil
}

func printTour(site string) error {
	fmt.Println("\nNow try the pages, and stop with Ctrl-C.")
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for _, s := range tour {
		fmt.Fprintf(table, "  %s%s\t%s\n", site, s.path, s.advice)
	}
	return table.Flush()
}

// rewrite changes a supplier's file at one stroke, so that nobody fetches half of it.
func (w *world) rewrite(name string, change func([]byte) []byte) error {
	path := filepath.Join(w.dir, "feeds", name)
	content, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return errors.Join(os.WriteFile(path+".new", change(content), 0o600), os.Rename(path+".new", path))
}

func request(ctx context.Context, method, address string) (string, error) {
	req, err := http.NewRequestWithContext(ctx, method, address, nil)
	if err != nil {
		return "", err
	}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return "", err
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	if resp.StatusCode >= http.StatusBadRequest {
		return "", fmt.Errorf("%s: %s", address, resp.Status)
	}
	return string(body), err
}

func post(ctx context.Context, address string) error {
	_, err := request(ctx, http.MethodPost, address)
	return err
}

func awaitPage(ctx context.Context, address, text string) error {
	return await(ctx, fmt.Sprintf("%s never showed %q", address, text), func() bool {
		page, err := request(ctx, http.MethodGet, address)
		return err == nil && strings.Contains(page, text)
	})
}
