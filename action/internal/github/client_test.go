package github

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestTokenStaysWithTheAPI(t *testing.T) {
	elsewhere := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { t.Errorf("followed to %s", r.URL) }))
	defer elsewhere.Close()
	for want, answer := range map[string]http.HandlerFunc{
		"302 Found": func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, elsewhere.URL, http.StatusFound) },
		"not on GitHub's API": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Link", "<"+elsewhere.URL+`/2>; rel="next"`)
			fmt.Fprint(w, "[]")
		},
		"more than 100 pages": func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Link", "<http://"+r.Host+`/again>; rel="next"`)
			fmt.Fprint(w, "[]")
		},
		"unexpected EOF": func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "[{") },
	} {
		api := httptest.NewServer(answer)
		_, err := Client{API: api.URL, Token: "t", Repository: "o/r"}.Events(t.Context(), 1)
		if api.Close(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func FuzzNextPage(f *testing.F) {
	f.Add("https://example.invalid/a?page=2&b=1,2")
	f.Fuzz(func(t *testing.T, url string) {
		got := nextPage(`<first>; rel="prev", <` + url + `>; rel="next", <last>; rel="last"`)
		if !strings.ContainsAny(url, "<>") && got != url {
			t.Errorf("got %q, want %q", got, url)
		}
	})
}
