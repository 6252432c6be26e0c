-- Asks a real Neovim for a diagnostic, a completion and a rename. With `puzzle` on the PATH:
--   nvim --headless --clean -n -u editors/neovim/puzzle.lua -c 'luafile editors/neovim/check.lua'

local PATIENCE = 30000

local function line(number)
  return vim.fn.getline(number)
end

local function check()
  local path = vim.fn.tempname() .. ".puzzle"
  vim.fn.writefile({ "tile 벽 = '😀', solid", "start at 'S'", "goal at '😀' and not at 벽 and jmps" }, path)
  vim.cmd("edit " .. vim.fn.fnameescape(path))

  assert(vim.wait(PATIENCE, function() return #vim.diagnostic.get(0) > 0 end), "no diagnostic")
  local found = vim.diagnostic.get(0)[1]
  assert(line(found.lnum + 1):sub(found.col + 1, found.end_col) == "jmps", vim.inspect(found))

  local place = { textDocument = { uri = vim.uri_from_bufnr(0) }, position = { line = 1, character = 9 } }
  local _, reply = next(vim.lsp.buf_request_sync(0, "textDocument/completion", place, PATIENCE))
  assert(reply.result[1].label == "벽", vim.inspect(reply))

  vim.fn.cursor(1, 6)
  vim.lsp.buf.rename("wall")
  assert(vim.wait(PATIENCE, function() return line(1) == "tile wall = '😀', solid" end), "no rename")
  assert(line(3) == "goal at '😀' and not at wall and jmps", line(3))
end

local passed, reason = pcall(check)
io.stdout:write(passed and "Neovim got a diagnostic, a completion and a rename." or reason, "\n")
vim.cmd(passed and "quitall!" or "cquit!")
