package release

import (
	"bufio"
	"bytes"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"
	"testing"
)

// client talks to one of the command's pages, and keeps its cookie.
type client struct {
	t    *testing.T
	http *http.Client
	base string
	// token and host are sent if they are set.
	token, host string
}

func newClient(t *testing.T, address string) *client {
	t.Helper()
	link, err := url.Parse(address)
	must(t, err)
	jar, err := cookiejar.New(nil)
	must(t, err)
	return &client{t: t, base: "http://" + link.Host, http: &http.Client{Jar: jar, Timeout: patience}}
}

// followLink opens a page by the link that holds its secret.
func followLink(t *testing.T, link string) *client {
	t.Helper()
	c := newClient(t, link)
	c.call("GET /", "", http.StatusUnauthorized)
	c.page(strings.TrimPrefix(link, c.base))
	return c
}

// open sends a request such as "GET /map", which must be answered with that status.
func (c *client) open(route, body string, status int) io.ReadCloser {
	c.t.Helper()
	method, path, _ := strings.Cut(route, " ")
	request, err := http.NewRequestWithContext(c.t.Context(), method, c.base+path, strings.NewReader(body))
	must(c.t, err)
	request.Host = c.host
	if strings.HasPrefix(body, "{") {
		request.Header.Set("Content-Type", "application/json")
	}
	if c.token != "" {
		request.Header.Set("Authorization", "Bearer "+c.token)
	}
	response, err := c.http.Do(request)
	must(c.t, err)
	if response.StatusCode != status {
		_ = response.Body.Close()
		c.t.Fatalf("%s: status %d, want %d", route, response.StatusCode, status)
	}
	return response.Body
}

func (c *client) call(route, body string, status int) []byte {
	c.t.Helper()
	stream := c.open(route, body, status)
	defer stream.Close()
	answer, err := io.ReadAll(stream)
	must(c.t, err)
	return answer
}

func (c *client) get(path string) []byte {
	c.t.Helper()
	return c.call("GET "+path, "", http.StatusOK)
}

func (c *client) page(path string) {
	c.t.Helper()
	mustContain(c.t, strings.ToLower(string(c.get(path))), "<!doctype html>")
}

// event returns the first server-sent event that tells of something: one that is neither null nor false.
func (c *client) event(path string) []byte {
	c.t.Helper()
	stream := c.open("GET "+path, "", http.StatusOK)
	defer stream.Close()
	for lines := bufio.NewReader(stream); ; {
		line, err := lines.ReadBytes('\n')
		must(c.t, err)
		if data, isData := bytes.CutPrefix(bytes.TrimSpace(line), []byte("data: ")); isData && string(data) != "null" && string(data) != "false" {
			return data
		}
	}
}
