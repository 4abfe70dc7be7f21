# Fails where a file under src/ includes a header from a layer above its own, or from outside the layers;
# where the proof checker includes more than its own folder and the C library; and where the board or the site
# includes, even through other headers, anything of src/ but isolde.h and the plumbing below, which knows no game.
BEGIN {
    count = split("base nnue core solver games search textbook engine pgn isolde.h library protocol main.c", layers, " ")
    for (i = 1; i <= count; i++) height[layers[i]] = i
    plumbing = "^base/(assets|clock|compiler|error|lines|text|thread|word)\\.h$"
}

function refuse(reason) {
    print FILENAME ":" FNR ": " reason
    failed = 1
}

function exists(file,    line, status) {
    status = (getline line <file)
    close(file)
    return status >= 0
}

# The header of the engine that the #include on `line` leads to, or "". The other parameters are local.
function engine_header(line,    parts, name, file, inner, found) {
    if (line !~ /^[ \t]*#[ \t]*include/) return ""
    split(line, parts, /["<>]/)
    name = parts[2]
    if (name in leads_to) return leads_to[name]
    if (name ~ /\.\./) return name
    leads_to[name] = ""
    if (name == "isolde.h") return ""
    file = exists("src/" name) ? "src/" name : "tools/" name
    if (file ~ /^src/ && name !~ plumbing) found = name
    while (found == "" && (getline inner <file) > 0) found = engine_header(inner)
    close(file)
    return leads_to[name] = found
}

FILENAME ~ /^tools\/(board|site)\// {
    header = engine_header($0)
    if (header != "") refuse("a front end may reach the engine only through isolde.h, and this includes " header)
    next
}

FILENAME ~ /^tools\/check\// {
    if ($0 !~ /^[ \t]*#[ \t]*include/) next
    is_own = $0 ~ /include[ \t]*"[a-z_0-9]+\.h"/
    is_libc = $0 ~ /include[ \t]*<(sys\/)?[a-z]+\.h>/
    # The library's header is the one in the project that needs no folder in its name.
    if (!(is_own || is_libc) || $0 ~ /isolde\.h/) refuse("the checker may not include " $NF)
    next
}

FNR == 1 {
    split(FILENAME, path, "/")
    own = path[2]
    if (!(own in height)) refuse(own " is not a layer that tools/dev/layers.awk knows")
}

/^[ \t]*#[ \t]*include[ \t]*"/ && own in height {
    split($0, quoted, "\"")
    split(quoted[2], path, "/")
    if (!(path[1] in height) || quoted[2] ~ /\.\./) refuse("name " quoted[2] " by its path from src/")
    else if (height[path[1]] > height[own]) refuse(own " may not include the higher layer " path[1])
}

END { exit failed }
