package scrape

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/jimsmart/grobotstxt"

	"github.com/partmatch/partmatch/feed"
)

// robots is one site's robots.txt, handled as RFC 9309 has it.
type robots struct {
	text        string
	delay       time.Duration
	unreachable error
	fetched     time.Time
}

func (f *fetcher) checkRobots(ctx context.Context, u *url.URL) error {
	site := u.Scheme + "://" + u.Host
	agent, _, _ := strings.Cut(strings.Fields(f.opts.UserAgent)[0], "/")
	r := f.robots[site]
	if r == nil || time.Since(r.fetched) > 24*time.Hour {
		r = &robots{fetched: time.Now()}
		file := &url.URL{Scheme: u.Scheme, Host: u.Host, User: u.User, Path: "/robots.txt"}
		body, resp, err := f.follow(ctx, file, 512<<10, func(_ context.Context, hop *url.URL) error {
			// The file may be on another host, but a public site cannot send us into a private network for it.
			if isInternal(hop) && !isInternal(u) {
				return fmt.Errorf("%w: %q", errHost, hop.Host)
			}
			return nil
		})
		switch {
		case err != nil && !errors.Is(err, feed.ErrLimit): // of a long file, the start counts
			r.unreachable = err
		case resp.status >= 500 || resp.status == http.StatusTooManyRequests:
			r.unreachable = fmt.Errorf("HTTP status %d", resp.status)
		case resp.status/100 == 2:
			r.text = unescapePlain(string(body))
			delays := crawlDelay{agent: agent}
			grobotstxt.Parse(r.text, &delays)
			r.delay = delays.longest
			f.notBefore = time.Now().Add(max(r.delay, time.Until(f.notBefore)))
		}
		f.robots[site] = r
	}
	if r.unreachable != nil {
		return fmt.Errorf("%w, as %w: %w", errRobots, errRobotsUnread, r.unreachable)
	}
	if !grobotstxt.AgentAllowed(r.text, agent, site+unescapePlain(u.RequestURI())) {
		return errRobots
	}
	return nil
}

var errRobotsUnread = errors.New("it cannot be read")

func isInternal(u *url.URL) bool {
	address, err := netip.ParseAddr(u.Hostname())
	if err != nil {
		return !strings.Contains(u.Hostname(), ".") || strings.HasSuffix(u.Hostname(), ".internal")
	}
	return !address.IsGlobalUnicast() || address.IsPrivate()
}

// escapedPlain matches the escapes of letters, digits and -._~, which mean those characters.
var escapedPlain = regexp.MustCompile(`(?i)%(2[de]|3[0-9]|[46][1-9a-f]|[57][0-9a]|5f|7e)`)

func unescapePlain(text string) string {
	return escapedPlain.ReplaceAllStringFunc(text, func(escape string) string {
		plain, _ := url.PathUnescape(escape) // matched above
		return plain
	})
}

// crawlDelay finds the longest Crawl-delay in the groups for an agent and for everyone.
type crawlDelay struct {
	agent            string
	applies, inRules bool
	longest          time.Duration
}

func (c *crawlDelay) HandleUserAgent(_ int, agent string) {
	c.applies = c.applies && !c.inRules || agent == "*" || strings.EqualFold(agent, c.agent)
	c.inRules = false
}

func (c *crawlDelay) HandleUnknownAction(_ int, action, value string) {
	c.inRules = true
	if seconds, err := strconv.ParseFloat(value, 64); err == nil && c.applies && strings.EqualFold(action, "crawl-delay") {
		c.longest = max(c.longest, time.Duration(min(seconds, 1e6)*float64(time.Second)))
	}
}

func (c *crawlDelay) HandleAllow(int, string)    { c.inRules = true }
func (c *crawlDelay) HandleDisallow(int, string) { c.inRules = true }
func (c *crawlDelay) HandleSitemap(int, string)  {}
func (c *crawlDelay) HandleRobotsStart()         {}
func (c *crawlDelay) HandleRobotsEnd()           {}
