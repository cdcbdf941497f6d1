package script

import (
	"slices"
	"strings"

	"github.com/ontrust/ontrust/internal/follow/event"
	"github.com/ontrust/ontrust/internal/follow/known"
	"github.com/ontrust/ontrust/internal/follow/partial"
	"github.com/ontrust/ontrust/internal/model/secret"
)

func inspect(c *call) *value {
	if share, ok := strings.CutPrefix(pathOf(c).text, `\\`); ok {
		host, _, _ := strings.Cut(share, `\`)
		c.at().Net().Send(host, c.ev.carried(pathOf(c)))
	}
	c.at().Record().Expect(c.ev.textOf(pathOf(c)))
	return from(plainName)
}

// entryName is the name of something in a folder.
func entryName(ev *evaluator) *value {
	return ev.text(ev.holes.Fresh("…", partial.Marks{{Origin: partial.User}, {Origin: partial.PlainName}}))
}

func listFolder(c *call) *value {
	inspect(c)
	c.at().Disk().List(c.ev.textOf(pathOf(c)), "")
	return c.ev.someOf(entryName(c.ev))
}

func listPaths(c *call) *value {
	ev, folder := c.ev, pathOf(c)
	if slices.Contains([]string{"env:", `env:\`, "env:*"}, strings.ToLower(folder.text)) {
		return ev.derived(ev.process.variables)
	}
	if name := c.callee; name != nil && (name.api == "get-item" || name.api == "gi") || strings.Contains(folder.text, "*") {
		return ev.someOf(folder)
	}
	name := entryName(ev)
	if pattern := c.arg(1); pattern.isText {
		name = pattern
	}
	if c.callee != nil && c.callee.api == "rglob" || c.isOn("recurse") {
		name = ev.concat(literal("**/"), name)
	}
	return matchFiles(c.with(joinPath(ev, []*value{folder, name}, false)))
}

func walkFolder(c *call) *value {
	ev := c.ev
	c.at().Disk().List(ev.textOf(c.arg(0)), "")
	folder := ev.either(c.arg(0), joinPath(ev, []*value{c.arg(0), entryName(ev)}, false))
	return ev.someOf(ev.list(folder, ev.someOf(entryName(ev)), ev.someOf(entryName(ev))))
}

// matchFiles keeps the pattern, which stands for the files that it matches.
func matchFiles(c *call) *value {
	c.at().Disk().List(c.ev.textOf(c.arg(0)), "")
	return c.ev.someOf(c.arg(0))
}

func read(c *call) *value {
	ev, file := c.ev, pathOf(c)
	content := ev.across(file, func(file *value) *value {
		if file.is("0") || file.is("/dev/stdin") || file.text == ev.program.Input && file.isText {
			return ev.process.input()
		}
		if drive, name, ok := strings.Cut(file.text, ":"); ok && ev.language == known.LangPowerShell && strings.EqualFold(drive, "env") {
			return ev.process.variable(c.node, strings.TrimLeft(name, `/\`))
		}
		if flag := c.option("flag", "flags"); flag != nil && strings.ContainsAny(flag.text, "wa") {
			c.at().Disk().Change(event.File, ev.textOf(file))
		}
		return ev.text(c.at().Disk().Read(ev.textOf(file)))
	})
	c.callBack(unknown(), content)
	return content
}

func readOrFetch(c *call) *value {
	if strings.Contains(c.arg(0).text, "://") {
		return request(c, nil, false)
	}
	return read(c)
}

func write(c *call) *value {
	ev, file, data := c.ev, pathOf(c), c.argOr(1, "value", "inputobject", "data")
	if c.piped != nil {
		file, data = c.argOr(0, "path", "literalpath", "filepath"), c.piped
	}
	switch kind := c.named.field("itemtype", "type"); {
	case file.is("1"):
		ev.print(c.node, data)
	case file.is("2"):
	case file.role > computedRole:
		writeTo(c, file, data)
	case kind != nil && strings.EqualFold(kind.text, "directory"):
		c.at().Disk().Change(event.Folder, ev.textOf(file))
	case kind != nil && !kind.is("File") && !kind.is("file"):
		// What goes through a link reaches its target.
		c.at().Disk().Change(event.File, ev.textOf(file))
		c.at().Disk().Change(event.File, ev.textOf(c.argOr(1, "target", "value")))
	case c.row.Does == known.Appends || c.named.field("append") != nil:
		c.at().Disk().Append(ev.textOf(file), ev.textOf(data))
	default:
		c.at().Disk().Write(ev.textOf(file), ev.textOf(data))
	}
	c.callBack()
	return unknown()
}

func open(c *call) *value {
	modes, isComputed := c.ev.readings(c.argOr(1, "mode"))
	if c.argOr(1, "mode").role == nothingRole {
		isComputed = false
	}
	if isComputed || slices.ContainsFunc(modes, func(mode string) bool { return strings.ContainsAny(mode, "wax+") }) {
		return openToWrite(c)
	}
	return read(c.with(pathOf(c)))
}

// openToWrite gives a handle that may be read as well.
func openToWrite(c *call) *value {
	ev, file := c.ev, pathOf(c)
	if file.role == fileRole || file.is(":memory:") {
		return file
	}
	if c.callee != nil && c.callee.api == "os.open" && ev.source(c.node.Kid(2)) == "os.O_RDONLY" {
		return read(c.with(file))
	}
	name := ev.textOf(file)
	c.at().Disk().Append(name, "")
	return &value{role: fileRole, target: ev.text(name)}
}

// makeTempFile gives something that serves as a name, a handle and a pair of both.
func makeTempFile(c *call) *value {
	ev := c.ev
	folder := "/tmp"
	if given := c.named.field("dir"); given != nil {
		folder = ev.textOf(given)
	} else if ev.language == known.LangJavaScript {
		folder = ev.textOf(c.arg(0))
	}
	name := ev.text(folder + "/" + ev.holes.Fresh("…", plainName))
	c.at().Disk().Change(event.File, name.text)
	file := name.as(fileRole)
	file.target = name
	if strings.HasSuffix(c.callee.api, "mkstemp") {
		return ev.list(file, name)
	}
	return file
}

func touch(object event.Object) model {
	return func(c *call) *value {
		c.at().Disk().Change(object, c.ev.textOf(pathOf(c)))
		return unknown()
	}
}

// copyFile copies, moves or links.
func copyFile(c *call) *value {
	ev, disk := c.ev, c.at().Disk()
	source, target := ev.textOf(pathOf(c)), c.argOr(1, "dst", "destination", "target")
	if c.piped != nil {
		target = c.argOr(0, "destination")
	}
	disk.Copy(source, ev.textOf(target))
	switch c.row.Does {
	case known.Moves:
		disk.Delete(event.File, source)
	case known.Links:
		// What is written to the link later goes to its target.
		disk.Change(event.File, source)
	default:
	}
	return target
}

func remove(c *call) *value {
	object := event.File
	if c.row.Does == known.DeletesFolder || c.row.Does == known.DeletesIfRecursive && c.isOn("recursive", "recurse", "r", "s") {
		object = event.Folder
	}
	for _, name := range wordsOf(c.ev, pathOf(c)) {
		c.at().Disk().Delete(object, c.ev.textOf(name))
	}
	return unknown()
}

// openArchive is tarfile.open and ZipFile, whose target is a path or a buffer.
func openArchive(c *call) *value {
	target := c.argOr(0, "name", "file", "fileobj")
	if mode, _ := c.argOr(1, "mode").constant(); strings.HasPrefix(mode, "w") || mode == "a" || mode == "x" {
		pack(c, target)
		return &value{role: archiveRole, target: target}
	}
	if target.isText && !target.origins.Has(partial.Download) {
		target = read(c.with(target))
	}
	return &value{role: archiveRole, target: target, origins: c.ev.carried(target)}
}

// pack puts the content of files into an archive.
func pack(c *call, archive *value, files ...*value) {
	ev, disk := c.ev, c.at().Disk()
	var content strings.Builder
	for _, file := range files {
		content.WriteString(disk.Read(ev.textOf(file)))
	}
	if packed := disk.Archive(content.String()); archive.isText {
		disk.Append(archive.text, packed)
	} else {
		ev.add(archive, ev.text(packed))
	}
}

func packFiles(c *call) *value {
	pack(c, c.argOr(1, "destinationpath"), wordsOf(c.ev, pathOf(c))...)
	return unknown()
}

var archiveExtensions = map[string]string{"gztar": "tar.gz", "bztar": "tar.bz2", "xztar": "tar.xz"}

// makeArchive is shutil's, which adds the format's extension to the name that it is given.
func makeArchive(c *call) *value {
	ev, extension := c.ev, c.argOr(1, "format").text
	if usual, ok := archiveExtensions[extension]; ok {
		extension = usual
	}
	archive, folder := ev.concat(c.argOr(0, "base_name"), literal("."+extension)), c.argOr(2, "root_dir")
	if inner := c.argOr(3, "base_dir"); inner.isText {
		folder = joinPath(ev, []*value{folder, inner}, true)
	}
	pack(c, archive, folder)
	return archive
}

func unpack(c *call) *value {
	unpackTo(c, c.argOr(1, "extract_dir", "destinationpath"), read(c.with(pathOf(c))))
	return unknown()
}

func unpackTo(c *call, folder, archive *value) {
	name := "."
	if folder.role != nothingRole {
		name = c.ev.textOf(folder)
	}
	c.at().Disk().Unpack(name, c.ev.textOf(archive))
}

func pipeStreams(c *call) *value {
	for _, stream := range c.args[min(1, len(c.args)):] {
		writeTo(c, stream, c.arg(0))
	}
	return unknown()
}

// writeTo hands data to a stream, a file, a connection or a program.
func writeTo(c *call, handles, data *value) *value {
	ev := c.ev
	return ev.across(handles, func(handle *value) *value {
		switch handle.role {
		case outputRole:
			ev.print(c.node, data)
		case fileRole:
			c.at().Disk().Append(handle.target.text, ev.textOf(data))
		case processRole:
			return ev.process.feed(c, handle, data)
		case clientRole, requestRole, socketRole:
			c.at().Net().Send(ev.textOf(orUnknown(handle.target)), ev.carried(data))
		case errorOutputRole:
		default:
			ev.add(handle, data)
		}
		return from(handle.origins)
	})
}

// nameFile gives the path, unless the file holds a secret. The handle can be sent without a call that reads it.
func nameFile(c *call) *value {
	if secret.ClassifyPath(c.ev.holes.Show(c.ev.textOf(c.arg(0)))) == secret.Credentials {
		return read(c)
	}
	return keep(c)
}

// search is Select-String, which takes its pattern and then its files.
func search(c *call) *value {
	files := c.argOr(1, "path", "literalpath")
	if c.named.field("pattern") != nil {
		files = c.argOr(0, "path", "literalpath")
	}
	found := []*value{compute(c)}
	for _, file := range wordsOf(c.ev, files) {
		found = append(found, c.ev.piece(read(c.with(file))))
	}
	return c.ev.either(found...)
}
