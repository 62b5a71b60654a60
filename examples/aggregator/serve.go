package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/partmatch/partmatch/examples/aggregator/internal/store/review"
	"github.com/partmatch/partmatch/examples/aggregator/internal/store/runs"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"golang.org/x/sync/errgroup"

	"github.com/partmatch/partmatch/examples/aggregator/internal/channel"
	"github.com/partmatch/partmatch/examples/aggregator/internal/fetch"
	"github.com/partmatch/partmatch/examples/aggregator/internal/guard"
	"github.com/partmatch/partmatch/examples/aggregator/internal/store"
	"github.com/partmatch/partmatch/examples/aggregator/internal/web"
	"github.com/partmatch/partmatch/examples/internal/cli"
)

// shutdownGrace is how long requests, pushes and loads get to finish. A load that is cut off changes nothing.
const shutdownGrace = 5 * time.Second

func (p program) runServe(ctx context.Context, c cli.Console, args []string) error {
	cmd := p.newCommand(c, "serve [flags]", "Serves the pages and the API, loads feeds on their schedules, and pushes quantities to channels.")
	listen := cmd.String("listen", "127.0.0.1:8080", "the `ADDRESS` to serve; one beyond loopback needs AGGREGATOR_PASSWORD")
	webhook := cmd.String("webhook", "", "post quantities to this `URL`, signed with WEBHOOK_SECRET")
	if _, err := cmd.parse(args, false); err != nil {
		return err
	}
	if *webhook != "" {
		hook := cmd.Channels["webhook"]
		hook.Type, hook.URL, hook.Getenv = channel.Webhook, *webhook, p.getenv
		cmd.Channels["webhook"] = hook
	}
	site := &web.Site{Suppliers: cmd.Suppliers, Password: p.getenv("AGGREGATOR_PASSWORD"), Log: slog.New(slog.NewTextHandler(c.Log, nil))}
	if site.Password == "" && !web.IsLoopback(*listen) {
		return fmt.Errorf("%s is not on loopback, and costs are confidential: set a password in AGGREGATOR_PASSWORD, or listen on 127.0.0.1", *listen)
	}
	listener, err := net.Listen("tcp", *listen)
	if err != nil {
		return err
	}
	defer listener.Close()
	return cmd.withStore(ctx, func(db *store.Store) error {
		if err := cmd.configure(ctx, db); err != nil {
			return err
		}
		site.DB, site.Runs, site.Desk = db, runs.Log{Store: db}, review.Desk{Store: db}
		return cmd.serve(ctx, site, listener)
	})
}

func (cmd *command) serve(ctx context.Context, site *web.Site, listener net.Listener) error {
	group, ctx := errgroup.WithContext(ctx)
	g, err := guard.New(ctx, site.DB, cmd.Guard, cmd.Channels, site.Log)
	if err != nil {
		return err
	}
	cfg := &river.Config{
		Workers: river.NewWorkers(), Queues: map[string]river.QueueConfig{},
		Logger:        slog.New(slog.NewTextHandler(cmd.Console.Log, &slog.HandlerOptions{Level: slog.LevelWarn})),
		FetchCooldown: 5 * time.Millisecond, FetchPollInterval: 500 * time.Millisecond,
		JobTimeout: 24 * time.Hour, RescueStuckJobsAfter: 25 * time.Hour, // a polite crawl is slow
		CompletedJobRetentionPeriod: time.Hour, SoftStopTimeout: shutdownGrace,
	}
	fetch.Schedule(cfg, site.DB, cmd.Suppliers, site.Log)
	g.Schedule(cfg)
	const queueConnections = 6
	queue, err := site.DB.Apart(ctx, queueConnections)
	if err != nil {
		return err
	}
	jobs, err := river.NewClient(riverpgxv5.New(queue.Pool), cfg)
	if err != nil {
		return err
	}
	if err := errors.Join(site.DB.Enqueue(ctx, nil, store.MatchJob{}), jobs.Start(ctx)); err != nil {
		return err
	}
	server := &http.Server{Handler: site.Handler(), ReadTimeout: 30 * time.Second, IdleTimeout: 2 * time.Minute}
	fmt.Fprintf(cmd.Console.Out, "serving on http://%s\n", listener.Addr())
	group.Go(func() error { return server.Serve(listener) })
	group.Go(func() error { g.Watch(ctx); return nil })
	<-ctx.Done()
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
	defer cancel()
	if server.Shutdown(grace) != nil {
		server.Close()
	}
	<-jobs.Stopped()
	if err := group.Wait(); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
