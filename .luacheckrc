std = 'luajit+love'
