// Command catalog loads suppliers' files into PostgreSQL, matches them, and serves a search route.
// It shows how little a program needs beside package match/postgres. See docs/postgres.md.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/partmatch/partmatch/match/postgres"
	"github.com/partmatch/partmatch/match/postgres/private"
)

const usage = `Usage: catalog [flags] [FILE...]

Loads each file as the feed of the supplier that it is named after, matches, and serves
GET /search?q=QUERY on this machine only. It uses DATABASE_URL, or else a private PostgreSQL.

`

type settings struct {
	databaseURL, dataDir string
	port                 int
	force                bool
	files                []string
}

func main() {
	s := settings{databaseURL: os.Getenv("DATABASE_URL")}
	flag.IntVar(&s.port, "port", 8080, "the port to serve")
	flag.StringVar(&s.dataDir, "data", "catalog-data", "the `FOLDER` of the private database")
	flag.BoolVar(&s.force, "force", false, "apply files that look cut or wrong")
	flag.Usage = func() {
		fmt.Fprint(flag.CommandLine.Output(), usage)
		flag.PrintDefaults()
	}
	flag.Parse()
	s.files = flag.Args()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, s, os.Stdout)
	if stop(); err != nil {
		fmt.Fprintln(os.Stderr, "catalog:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, s settings, out io.Writer) (err error) {
	// Costs are confidential, and this server asks for no password.
	listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", s.port))
	if err != nil {
		return err
	}
	defer listener.Close()

	if s.databaseURL == "" {
		server, errStart := private.Start(ctx, s.dataDir, private.Options{})
		if errStart != nil {
			return errStart
		}
		defer func() { err = errors.Join(err, server.Close()) }()
		s.databaseURL = server.URL("postgres")
	}
	pool, err := pgxpool.New(ctx, s.databaseURL)
	if err != nil {
		return errors.New("DATABASE_URL is not a PostgreSQL address") // the cause may quote a password
	}
	defer pool.Close()
	catalog, err := postgres.Open(ctx, pool, postgres.Options{})
	if err != nil {
		return err
	}
	if err := loadAll(ctx, catalog, s, out); err != nil {
		return err
	}

	fmt.Fprintf(out, "search at http://%s/search?q=\n", listener.Addr())
	server := &http.Server{Handler: routes(catalog), ReadHeaderTimeout: 10 * time.Second}
	context.AfterFunc(ctx, func() { server.Close() })
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return cmp.Or(ctx.Err(), err)
	}
	return nil
}
