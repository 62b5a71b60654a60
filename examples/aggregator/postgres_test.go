package main

import (
	"context"
	"crypto/hmac"
	"crypto/pbkdf2"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"flag"
	"fmt"
	"net/url"
	"os"

	"github.com/jackc/pgx/v5"

	"github.com/partmatch/partmatch/examples/aggregator/internal/guard"
	"github.com/partmatch/partmatch/examples/aggregator/internal/store"
	"github.com/partmatch/partmatch/match/postgres/private"
)

// startServer starts the one that the tests share. Benchmarks get it as users do.
func startServer(dir string) (err error) {
	flag.Parse()
	isBench := flag.Lookup("test.bench").Value.String() != ""
	if server, err = private.Start(context.Background(), dir, private.Options{User: "aggregator", Mirror: os.Getenv("AGGREGATOR_POSTGRES_MIRROR"), Throwaway: !isBench}); err != nil {
		return err
	}
	if !isBench {
		err = quickenLogins()
	}
	if err = errors.Join(err, migrateTemplate()); err != nil {
		return errors.Join(err, server.Close())
	}
	return nil
}

// quickenLogins stores the server's random password with one round of hashing for 4,096. The tests log in thousands of times.
func quickenLogins() error {
	address, err := url.Parse(server.URL("postgres"))
	if err != nil {
		return err
	}
	password, _ := address.User.Password()
	salt := []byte(rand.Text())
	salted, err := pbkdf2.Key(sha256.New, password, salt, 1, sha256.Size)
	if err != nil {
		return err
	}
	sign := func(text string) []byte {
		mac := hmac.New(sha256.New, salted)
		mac.Write([]byte(text))
		return mac.Sum(nil)
	}
	storedKey, encode := sha256.Sum256(sign("Client Key")), base64.StdEncoding.EncodeToString
	verifier := fmt.Sprintf("SCRAM-SHA-256$1:%s$%s:%s", encode(salt), encode(storedKey[:]), encode(sign("Server Key")))
	return administer(context.Background(), server, "ALTER ROLE CURRENT_USER PASSWORD '"+verifier+"'")
}

// template is a database that has been migrated, of which most tests get a copy.
const template = "migrated"

func migrateTemplate() error {
	ctx := context.Background()
	if err := administer(ctx, server, "CREATE DATABASE "+template); err != nil {
		return err
	}
	db, err := store.Open(ctx, server.URL(template), "", guard.Defaults().Rule())
	if err != nil {
		return err
	}
	return db.Close()
}

func administer(ctx context.Context, postgres *private.Server, statements ...string) error {
	admin, err := pgx.Connect(ctx, postgres.URL("postgres"))
	if err != nil {
		return err
	}
	defer admin.Close(ctx)
	for _, statement := range statements {
		if _, err := admin.Exec(ctx, statement); err != nil {
			return err
		}
	}
	return nil
}
