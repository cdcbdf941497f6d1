package gitrepo

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ontrust/ontrust/internal/input/gitrepo/gittest"
	"github.com/ontrust/ontrust/internal/input/tree"
	"github.com/ontrust/ontrust/internal/input/tree/treetest"
)

func must[T any](value T, err error) func(testing.TB) T {
	return func(tb testing.TB) T {
		tb.Helper()
		if err != nil {
			tb.Fatal(err)
		}
		if closer, ok := any(value).(interface{ Close() error }); ok {
			tb.Cleanup(func() { closer.Close() })
		}
		return value
	}
}

func openRevision(t *testing.T, dir, revision string) (*tree.Tree, error) {
	r := must(Open(dir))(t)
	return r.Commit(t.Context(), must(r.Resolve(revision))(t))
}

func commitOf(repo gittest.Repo, root string) string { return repo.Git("commit-tree", "-m", "x", root) }

func TestEveryLayout(t *testing.T) {
	origin := gittest.Init(t)
	origin.Commit("a", "old")
	origin.Commit("a", "1", "far/b", "2")
	linked := filepath.Join(t.TempDir(), "linked")
	origin.Git("worktree", "add", "-q", linked)
	shared := gittest.At(t, t.TempDir())
	shared.Git("clone", "-q", "--shared", origin.Dir, ".")
	sparse := origin.Clone()
	sparse.Git("sparse-checkout", "set", "--sparse-index", "near")
	wide := gittest.Init(t, "--object-format=sha256")
	wide.Commit("a", "1", "far/b", "2")
	for name, dir := range map[string]string{
		"loose": origin.Dir, "packed": origin.Clone().Dir, "bare": origin.Clone("--bare").Dir,
		"shallow": origin.Clone("--depth=1").Dir, "partial": origin.Clone("--filter=blob:none").Dir,
		"linked": linked, "alternates": shared.Dir, "sparse": sparse.Dir,
		"sha256": wide.Dir, "packed sha256": wide.Clone().Dir,
		"separate": origin.Clone("--separate-git-dir", filepath.Join(t.TempDir(), "git")).Dir,
	} {
		t.Run(name, func(t *testing.T) {
			view := must(openRevision(t, dir, "HEAD"))(t)
			treetest.Want(t, view, `a "1"`, `far/b "2"`)
			if id := must(view.Digest("a"))(t); id != origin.Git("rev-parse", "HEAD:a") {
				t.Errorf("Digest = %s", id)
			}
			if r := must(Open(dir))(t); !r.IsBare() {
				treetest.Want(t, must(r.Staged(t.Context()))(t), `a "1"`, `far/b "2"`)
			}
		})
	}
}

func TestWhatAPartialCloneLacksIsNotTakenForAbsent(t *testing.T) {
	origin := gittest.Init(t)
	origin.Commit("a", "old")
	origin.Commit("a", "new")
	_, err := must(openRevision(t, origin.Clone("--filter=blob:none").Dir, "HEAD~1"))(t).Read("a")
	if !errors.Is(err, ErrMissing) {
		t.Errorf("missing blob: %v", err)
	}
	if _, err = openRevision(t, origin.Clone("--filter=tree:0").Dir, "HEAD~1"); !errors.Is(err, ErrMissing) {
		t.Errorf("missing tree: %v", err)
	}
}

func TestADamagedBlobIsNotRead(t *testing.T) {
	repo := gittest.Init(t)
	repo.Commit("a", "some text")
	id := repo.Git("rev-parse", "HEAD:a")
	name := repo.Path(filepath.Join(".git", "objects", id[:2], id[2:]))
	stored := must(os.ReadFile(name))(t)
	stored[len(stored)-1] ^= 1
	if err := errors.Join(os.Remove(name), os.WriteFile(name, stored, 0o600)); err != nil {
		t.Fatal(err)
	}
	if text, err := must(openRevision(t, repo.Dir, "HEAD"))(t).Read("a"); err == nil || !strings.Contains(err.Error(), "checksum") {
		t.Errorf("Read = %q, %v; want an error about the checksum", text, err)
	}
}

func TestDeltasAndLargeIndexes(t *testing.T) {
	const files = 30_000 // so that each first byte has more ids than one read takes in
	content := func(i int) string { return fmt.Sprint(strings.Repeat("shared text ", 10), i) }
	var stream strings.Builder
	stream.WriteString("commit refs/heads/main\ncommitter test <test@example.invalid> 0 +0000\ndata 0\n")
	for i := range files {
		fmt.Fprintf(&stream, "M 644 inline %d/%d\ndata %d\n%s\n", i%100, i, len(content(i)), content(i))
	}
	repo := gittest.Init(t)
	repo.Pipe(stream.String(), "fast-import", "--quiet")
	for _, byOffset := range []string{"true", "false"} {
		repo.Git("-c", "repack.useDeltaBaseOffset="+byOffset, "repack", "-adq")
		view := must(openRevision(t, repo.Dir, "main"))(t)
		for i := range files {
			if data, err := view.Read(fmt.Sprintf("%d/%d", i%100, i)); string(data) != content(i) {
				t.Fatalf("file %d: %q, %v", i, data, err)
			}
		}
	}
}

func TestRevisionsAgreeWithGit(t *testing.T) {
	origin := gittest.Init(t)
	first := origin.Commit("a", "1")
	origin.Git("tag", "light")
	origin.Git("tag", "-a", "-m", "x", "v1")
	origin.Git("tag", "-a", "-m", "x", "nested", "v1")
	origin.Git("checkout", "-q", "-b", "topic/x")
	origin.Commit("b", "1")
	origin.Git("checkout", "-q", "main")
	origin.Commit("c", "1")
	origin.Git("merge", "-q", "-m", "x", "topic/x")
	clone := origin.Clone()
	loose := clone.Commit("d", "1")
	clone.Git("fetch", "-q", "origin", "topic/x")
	clone.Git("checkout", "-q", "topic/x")
	clone.Git("checkout", "-q", "v1")
	clone.Git("checkout", "-q", "main")
	r := must(Open(clone.Dir))(t)
	for _, revision := range []string{
		"HEAD", "@", "main", "refs/heads/main", "HEAD~1", "HEAD~", "HEAD^^2", "HEAD~1^2~1", "HEAD^0", "HEAD~0", "light", "v1",
		"nested", "v1^{}", "v1^{commit}", "origin", "origin/main", "origin/topic/x", "FETCH_HEAD", "@{u}", "main@{upstream}~1",
		"HEAD@{0}", "HEAD@{1}", "HEAD@{2}~1", "@@{3}", "@{1}", "main@{1}^2", "@{-1}", "@{-2}", "@{-3}@{1}", "@{-2}@{u}",
		first, first[:7], strings.ToUpper(loose[:9]), clone.Git("describe"),
	} {
		if id, err := r.Resolve(revision); id.String() != clone.Git("rev-parse", revision+"^{commit}") {
			t.Errorf("Resolve(%q) = %s, %v", revision, id, err)
		}
	}
	for revision, want := range map[string]string{
		"nope": "no such branch", "config": "no such branch", "origin/topic": "no such branch", "main/x": "no such branch",
		"HEAD~9": "no such parent", "HEAD^2": "no such parent", "a..b": "unsupported", "HEAD@{yesterday}": "unsupported",
		"main@{2}": "only 2 entries", "nope@{1}": "no such branch", "@{-9}": "too few", "@{-0}": "unsupported", "HEAD@{1": "unsupported",
		"HEAD^{tree}": "unsupported", "": "unsupported", clone.Git("rev-parse", "HEAD:a"): "is a blob, not a commit",
	} {
		_, err := r.Resolve(revision)
		treetest.WantError(t, err, want)
	}

	for _, pair := range [][2]string{{"HEAD~2", "origin/topic/x"}, {"HEAD", "origin/topic/x"}, {"v1", "HEAD"}, {"HEAD", "HEAD"}} {
		id, err := r.MergeBase(t.Context(), must(r.Resolve(pair[0]))(t), must(r.Resolve(pair[1]))(t))
		if id.String() != clone.Git("merge-base", pair[0], pair[1]) {
			t.Errorf("MergeBase%v = %s, %v", pair, id, err)
		}
	}
	orphan := must(r.Resolve(commitOf(clone, "HEAD^{tree}")))(t)
	_, err := r.MergeBase(t.Context(), orphan, must(r.Resolve("HEAD"))(t))
	treetest.WantError(t, err, "no history in common")
}

func TestHostileTrees(t *testing.T) {
	repo := gittest.Init(t)
	blob := repo.Pipe("x", "hash-object", "-w", "--stdin")
	bomb := "100644 blob " + blob
	for range 10 {
		var entries strings.Builder
		for i := range 10 {
			fmt.Fprintf(&entries, "%s\t%d\n", bomb, i)
		}
		bomb = "040000 tree " + repo.Pipe(entries.String(), "mktree")
	}
	id, _ := parseID(blob, sha1Size)
	literal := func(raw string) string {
		return repo.Pipe(strings.ReplaceAll(raw, "#", "\x00"+string(id)), "hash-object", "-w", "-t", "tree", "--literally", "--stdin")
	}
	for root, want := range map[string]string{
		strings.Fields(bomb)[2]:       "more than 5 million entries",
		literal("100644 ..#"):         "forbidden name",
		literal("100644 a/b#"):        "forbidden name",
		literal("100644 a#120000 a#"): `two entries are named "a"`,
		literal("40000 a#"):           "is a blob, not a tree",
		literal("junk"):               "corrupt entry",
	} {
		_, err := openRevision(t, repo.Dir, commitOf(repo, root))
		treetest.WantError(t, err, want)
	}
}

func TestStaged(t *testing.T) {
	for _, form := range []string{"--index-version=2", "--index-version=4", "--split-index"} {
		t.Run(form, func(t *testing.T) {
			repo := gittest.Init(t)
			repo.Commit("dir/changed", "1", "dir/kept", "1", "dir/removed", "1")
			repo.Git("config", "splitIndex.maxPercentChange", "100")
			repo.Git("update-index", form)
			repo.Write("dir/changed", "2", "dir/added", "#!", "intended", "x", "untracked", "x")
			repo.Git("add", "dir")
			repo.Git("rm", "-q", "dir/removed")
			repo.Git("add", "-N", "intended")
			repo.Write("dir/changed", "unstaged")
			treetest.Want(t, must(must(Open(repo.Dir))(t).Staged(t.Context()))(t), `dir/added* "#!"`, `dir/changed "2"`, `dir/kept "1"`)
			checkout := FindCheckout(repo.Dir)
			for path, want := range map[string]bool{"dir": true, "dir/kept": true, "di": false, "dir/removed": false, "untracked": false} {
				if checkout.Tracked(path) != want {
					t.Errorf("Tracked(%q) is not %v", path, want)
				}
			}
		})
	}
}

func TestStagedHonoursTheHookIndex(t *testing.T) {
	repo := gittest.Init(t)
	repo.Commit("a", "1")
	repo.Write(".git/other", string(must(os.ReadFile(repo.Path(".git/index")))(t)))
	repo.Commit("a", "2")
	r := must(Open(repo.Dir))(t)
	t.Setenv("GIT_INDEX_FILE", ".git/other")
	treetest.Want(t, must(r.Staged(t.Context()))(t), `a "1"`)
	t.Setenv("GIT_INDEX_FILE", ".git/absent")
	_, err := r.Staged(t.Context())
	treetest.WantError(t, err, "GIT_INDEX_FILE")
}

func TestStagedRefusesConflicts(t *testing.T) {
	repo := gittest.Init(t)
	repo.Pipe("100644 "+repo.Pipe("x", "hash-object", "-w", "--stdin")+" 2\ta\n", "update-index", "--index-info")
	_, err := must(Open(repo.Dir))(t).Staged(t.Context())
	treetest.WantError(t, err, "merge conflict")
}

func TestEarlyBlobs(t *testing.T) {
	repo := gittest.Init(t)
	head := repo.Commit("a", "1", "d/.gitattributes", "# none", "d/l", "-> a", "l", "-> a")
	r := must(Open(repo.Dir))(t)
	source := must(CommitSource(t.Context(), r.store, must(r.Resolve(head))(t)))(t)
	var got []string
	for _, id := range EarlyBlobs(source.Root) {
		got = append(got, id.String())
	}
	if want := strings.Fields(repo.Git("rev-parse", "HEAD:l", "HEAD:d/.gitattributes")); !slices.Equal(got, want) {
		t.Errorf("EarlyBlobs = %v, want %v", got, want)
	}
}
