package scrape

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/PuerkitoBio/goquery"
	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html/charset"

	"github.com/partmatch/partmatch/feed"
)

const (
	defaultAgent = "partmatch (+https://github.com/partmatch/partmatch)"
	attempts     = 3
	maxRedirects = 5
	longestWait  = 5 * time.Minute
)

var errComeBackLater = errors.New("the site asks for a wait of over five minutes")

// fetcher makes polite requests, one at a time.
type fetcher struct {
	opts      Options
	client    http.Client
	hosts     map[string]bool
	robots    map[string]*robots // by scheme and host
	notBefore time.Time
}

func newFetcher(opts Options) (*fetcher, error) {
	opts.UserAgent = cmp.Or(strings.TrimSpace(opts.UserAgent), defaultAgent)
	opts.Delay = cmp.Or(opts.Delay, time.Second)
	opts.MaxPageBytes = cmp.Or(opts.MaxPageBytes, 5<<20)
	f := &fetcher{opts: opts, client: http.Client{Timeout: 30 * time.Second}, hosts: map[string]bool{}, robots: map[string]*robots{}}
	if opts.Client != nil {
		f.client = *opts.Client
	}
	// Each hop must pass the host and robots.txt checks, so redirects are followed by hand.
	f.client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	for _, host := range opts.Hosts {
		f.hosts[strings.ToLower(host)] = true
	}
	for _, start := range slices.Concat(opts.Sitemaps, opts.URLs, opts.Listings) {
		u, err := url.Parse(start)
		if err != nil || u.Host == "" {
			return nil, fmt.Errorf("%w: %q is not a full URL", feed.ErrConfig, redact(start))
		}
		f.hosts[strings.ToLower(u.Host)] = true
	}
	for _, s := range append(slices.Collect(maps.Values(opts.Selectors)), opts.ProductLinks, opts.NextLink) {
		if selector, _ := cutAttribute(s); s != "" {
			if _, err := cascadia.ParseGroup(selector); err != nil {
				return nil, fmt.Errorf("%w: selector %q: %w", feed.ErrConfig, s, err)
			}
		}
	}
	return f, feed.Config{Names: opts.Selectors}.Validate()
}

// redact drops what may be secret in a URL, for messages.
func redact(raw string) string {
	u, err := url.Parse(raw)
	if err != nil {
		return "a malformed URL"
	}
	u.User, u.RawQuery = nil, ""
	return u.String()
}

func (f *fetcher) page(ctx context.Context, u string) (*goquery.Document, error) {
	body, resp, err := f.get(ctx, u, f.opts.MaxPageBytes)
	if err != nil {
		return nil, err
	}
	text, err := charset.NewReader(bytes.NewReader(body), resp.header.Get("Content-Type"))
	if err != nil {
		return nil, fmt.Errorf("an empty or unreadable page: %w", err)
	}
	doc, err := goquery.NewDocumentFromReader(text)
	if err != nil {
		return nil, err
	}
	doc.Url = resp.url
	return doc, nil
}

type response struct {
	status int
	header http.Header
	url    *url.URL
}

func (f *fetcher) get(ctx context.Context, raw string, limit int64) ([]byte, response, error) {
	u, err := url.Parse(raw)
	if err != nil {
		return nil, response{}, errors.New("a malformed URL")
	}
	body, resp, err := f.follow(ctx, u, limit, f.mayFetch)
	switch {
	case err != nil:
	case resp.status == http.StatusNotFound || resp.status == http.StatusGone:
		err = errGone
	case resp.status != http.StatusOK:
		err = fmt.Errorf("HTTP status %d", resp.status)
	}
	return body, resp, err
}

func (f *fetcher) mayFetch(ctx context.Context, u *url.URL) error {
	if !f.hosts[strings.ToLower(u.Host)] {
		return fmt.Errorf("%w: %q (add it to the hosts setting)", errHost, u.Host)
	}
	return f.checkRobots(ctx, u)
}

func (f *fetcher) follow(ctx context.Context, u *url.URL, limit int64, allow func(context.Context, *url.URL) error) ([]byte, response, error) {
	for range maxRedirects + 1 {
		if u.Scheme != "http" && u.Scheme != "https" {
			return nil, response{}, fmt.Errorf("%w: %q", errHost, u.Scheme)
		}
		if err := allow(ctx, u); err != nil {
			return nil, response{}, err
		}
		body, resp, err := f.withRetries(ctx, u, limit)
		location := resp.header.Get("Location")
		if err != nil || resp.status/100 != 3 || location == "" {
			return body, resp, err
		}
		if u, err = u.Parse(location); err != nil {
			return nil, resp, errors.New("a malformed redirect")
		}
	}
	return nil, response{}, errors.New("too many redirects")
}

func (f *fetcher) withRetries(ctx context.Context, u *url.URL, limit int64) (body []byte, resp response, err error) {
	for attempt := 1; ; attempt++ {
		if time.Until(f.notBefore) > longestWait {
			return nil, resp, errComeBackLater
		}
		select {
		case <-ctx.Done():
			return nil, resp, ctx.Err()
		case <-time.After(time.Until(f.notBefore)):
		}
		body, resp, err = f.once(ctx, u, limit)
		wait := f.opts.Delay
		if r := f.robots[u.Scheme+"://"+u.Host]; r != nil {
			wait = max(wait, r.delay)
		}
		again := err != nil && !errors.Is(err, feed.ErrLimit) || resp.status == http.StatusTooManyRequests || resp.status >= 500
		if again {
			wait = max(wait<<attempt, retryAfter(resp.header.Get("Retry-After")))
		}
		f.notBefore = time.Now().Add(wait)
		if !again || attempt == attempts {
			return body, resp, err
		}
	}
}

func (f *fetcher) once(ctx context.Context, u *url.URL, limit int64) ([]byte, response, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, u.String(), nil)
	if err != nil {
		return nil, response{}, errors.New("a malformed URL")
	}
	req.Header.Set("User-Agent", f.opts.UserAgent)
	resp, err := f.client.Do(req)
	if err != nil {
		return nil, response{}, errors.Unwrap(err) // without the URL, which may hold a secret
	}
	defer resp.Body.Close()
	body, err := readAtMost(resp.Body, limit)
	return body, response{resp.StatusCode, resp.Header, u}, err
}

func retryAfter(value string) time.Duration {
	if seconds, err := strconv.Atoi(value); err == nil {
		return time.Duration(min(seconds, 1<<20)) * time.Second
	}
	if at, err := http.ParseTime(value); err == nil {
		return time.Until(at)
	}
	return 0
}
