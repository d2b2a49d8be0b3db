package record

import (
	"path"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/locate"
	"github.com/waymark/waymark/internal/yamlfile"
)

// File is one that a person has uploaded.
type File struct {
	Name string
	// Path is where the flow finds it, once it has been kept.
	Path string
}

// upload has no files while its chooser is open, and is left out if it stays so.
type upload struct {
	target *target
	files  []*File
}

// openChooser turns the click or the key that has opened it into the upload.
func (c *composer) openChooser(h driver.Happening) {
	if last, clicked, is := lastOf[*click](c); is {
		last.deed = &upload{target: clicked.target}
	} else if _, struck, is := lastOf[*keys](c); is && struck.latest != nil && isReachable(struck.latest) {
		h.Target = struck.latest
		c.dropKey(struck)
		c.add(h, &upload{target: c.name(h.Target, naming{purpose: locate.Upload})})
	}
}

func (c *composer) attach(h driver.Happening, attached *driver.Attached) {
	_, own, is := lastOf[*upload](c)
	if !is || own.files != nil {
		if h.Target == nil {
			return
		}
		own = &upload{target: c.name(h.Target, naming{purpose: locate.Upload, whole: true})}
		c.addInField(h, own)
	}
	for _, name := range attached.Names {
		own.files = append(own.files, &File{Name: name})
	}
	c.files = append(c.files, own.files...)
}

func (c *composer) keepFile(read *driver.Read) {
	at := slices.IndexFunc(c.files, func(each *File) bool { return each.Name == read.Name && each.Path == "" })
	if at < 0 {
		return
	}
	var err error
	if c.files[at].Path, err = c.setting.KeepFile(read.Name, read.Content); err != nil {
		c.warn("%v", err)
	}
}

func (u *upload) isSilent() bool { return len(u.files) == 0 }

// FilesFolder is beside the flow.
const FilesFolder = "files"

func (u *upload) write(w *writer) {
	paths := list(u.files, func(file *File) *yamlfile.Node {
		if file.Path == "" {
			w.missing = append(w.missing, FilesFolder+"/"+file.Name)
			return w.value(FilesFolder + "/" + file.Name)
		}
		return w.value(file.Path)
	})
	w.add("upload", with(w.locator(u.target), "files", paths), u.target)
}

type download struct{ filename string }

func (c *composer) download(h driver.Happening, begun *driver.Downloaded) {
	if begun.Typed != "" {
		c.navigate(h, &navigation{address: begun.Typed})
	}
	// One that the first page starts by itself is no one's step.
	if last := c.last(); begun.Typed == "" && (last == nil || last == c.firstInPage() && c.setting.OpensPage) {
		return
	}
	c.steps = append(c.steps, &step{deed: &download{begun.Filename}})
}

func (d *download) write(w *writer) {
	params := mapping()
	if ending := path.Ext(d.filename); !w.isVolatile(strings.TrimSuffix(d.filename, ending)) {
		params = mapping("filename", w.value(d.filename))
	} else if ending != "" {
		params = mapping("filename", mapping("contains", w.value(ending)))
	}
	w.add("handleDownload", params)
}
