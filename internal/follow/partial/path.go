package partial

import (
	"path"
	"strings"
)

// Top stands for the absolute path of the tree, which is not known. It is a Unicode noncharacter.
const Top = "/\uFDEF"

// InTree returns the absolute form of a path from the top of the tree.
func InTree(treePath string) string {
	if treePath == "" || treePath == "." {
		return Top
	}
	return Top + "/" + treePath
}

// WithoutTop makes the absolute paths in a text start at the top of the tree.
func WithoutTop(text string) string {
	// A script that takes a path for relative joins the tree to itself.
	text = strings.ReplaceAll(text, Top+Top, Top)
	return strings.ReplaceAll(strings.ReplaceAll(text, Top+"/", ""), Top, ".")
}

// CleanPath is path.Clean, but never removes the tree, the home folder or an unknown start.
func CleanPath(name string) string {
	base, rest, _ := strings.Cut(strings.TrimPrefix(name, "/"), "/")
	switch {
	case "/"+base == Top:
		base = Top
	case name == "" || name[0] == '/' || base != "~" && Known(base):
		return path.Clean(name)
	}
	switch rest = path.Clean(strings.TrimLeft(rest, "/")); {
	case rest == ".":
		return base
	case len(name) == len(base)+len("/")+len(rest):
		return name
	}
	return base + "/" + rest
}

// LastName returns what follows a path's last slash or backslash.
func LastName(name string) string { return name[strings.LastIndexAny(name, `/\`)+1:] }
