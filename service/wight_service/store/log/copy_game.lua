-- A game at one instant.
-- uses: rows stub extras copy
return stub() or copy_game()
