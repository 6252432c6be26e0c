vim.api.nvim_create_autocmd({ "BufRead", "BufNewFile" }, {
  pattern = "*.puzzle",
  callback = function()
    vim.bo.filetype = "puzzle"
    vim.bo.commentstring = "// %s"
    local server = { name = "puzzle", cmd = { "puzzle", "lsp" } }
    if vim.lsp.start then
      vim.lsp.start(server)
    else -- Neovim 0.7
      vim.lsp.buf_attach_client(0, vim.lsp.start_client(server))
    end
  end,
})
