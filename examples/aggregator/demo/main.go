// Command demo runs the aggregator against stand-in suppliers and a stand-in sales channel, all on
// loopback. It shows a part going out of stock, and leaves work to do on each page. Start it with "make demo".
package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

func main() {
	program := flag.String("aggregator", "aggregator", "the aggregator's `PROGRAM`")
	samples := flag.String("feeds", "../../testdata/feeds", "the `FOLDER` of sample feeds, beside that of the market")
	once := flag.Bool("once", false, "stop when the pages are ready")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, *program, *samples, *once)
	interrupted := ctx.Err() != nil
	if stop(); err != nil && !interrupted {
		fmt.Fprintln(os.Stderr, "demo:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, program, samples string, once bool) error {
	dir, err := os.MkdirTemp("", "aggregator-demo-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	world, err := newWorld(dir, samples)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(ctx)
	aggregator := func(args ...string) *exec.Cmd {
		cmd := exec.CommandContext(ctx, program, args...)
		cmd.Env, cmd.Stdout, cmd.Stderr = append(os.Environ(), world.env...), os.Stdout, os.Stderr
		cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
		return cmd
	}
	defer cancel()
	fmt.Println("Starting a private PostgreSQL, and loading over SFTP, over HTTP, from a shop's pages and from a Latin-1 file.")
	for _, args := range [][]string{{"load", "-supplier", "northgate"}, {"listings", "-channel", "storefront", filepath.Join(dir, "listings.csv")}} {
		if err := aggregator(args...).Run(); err != nil {
			return err
		}
	}
	server := aggregator("serve", "-listen", "127.0.0.1:0")
	server.Stdout = nil
	output, err := server.StdoutPipe()
	if err = errors.Join(err, server.Start()); err != nil {
		return err
	}
	defer func() { cancel(); _ = server.Wait() }()
	line, err := bufio.NewReader(output).ReadString('\n')
	if err != nil {
		return errors.New("the aggregator did not start")
	}
	address := strings.TrimSpace(strings.TrimPrefix(line, "serving on "))
	if err := world.showGuard(ctx); err != nil {
		return err
	}
	if err := world.fillPages(ctx, address); err != nil {
		return err
	}
	if err := printTour(address); err != nil || once {
		return err
	}
	<-ctx.Done()
	return nil
}

func await(ctx context.Context, failure string, holds func() bool) error {
	const patience, pause = 2 * time.Minute, 20 * time.Millisecond
	for deadline := time.Now().Add(patience); ctx.Err() == nil && time.Now().Before(deadline); time.Sleep(pause) {
		if holds() {
			return nil
		}
	}
	return errors.New(failure)
}

func (w *world) awaitQuantity(ctx context.Context, sku string, quantity int) error {
	return await(ctx, fmt.Sprintf("the storefront never got %d for %s", quantity, sku), func() bool {
		got, ok := w.storefront.Latest(sku)
		return ok && got.Quantity == quantity
	})
}

// showGuard has eastline, the one supplier with these brake pads in stock, run out of them.
func (w *world) showGuard(ctx context.Context) error {
	if err := errors.Join(w.awaitQuantity(ctx, "FRONT-CALIPER", 24), w.awaitQuantity(ctx, "BRAKE-PADS", 18)); err != nil {
		return err
	}
	fmt.Println("\nThe storefront lists 24 of FRONT-CALIPER, from three suppliers, and 18 of BRAKE-PADS, all at eastline.")
	fmt.Println("Now eastline runs out of the pads. Its stock file is fetched every 2 seconds.")
	started := time.Now()
	err := w.rewrite("eastline-stock.csv", func(file []byte) []byte { return bytes.Replace(file, []byte("40230,18"), []byte("40230,0"), 1) })
	if err != nil {
		return err
	}
	if err := w.awaitQuantity(ctx, "BRAKE-PADS", 0); err != nil {
		return err
	}
	fmt.Printf("The storefront got quantity 0 for BRAKE-PADS %v after the file changed.\n", time.Since(started).Round(time.Millisecond))
	return nil
}
